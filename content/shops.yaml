forge:
  name: The Causeway Forge
  description: Its fire is a hole in the floor.
  icon: hammer.svg
  buysAt: 0.5
  stock:
    - ironore
    - peat
    - bronzeingot
    - steelingot
    - {id: silveringot, quantity: 4}
    - smithhammer
    - hatchet
    - armingsword
    - espada
    - rapier
    - twoHandedSword
    - kettlehat
    - gauntlets
    - mailshirt
    - {id: smithsprimer, price: 220, quantity: 1}

landing:
  name: Eel Landing Stores
  description: Everything for the fen, most of it second-hand.
  icon: misc.svg
  buysAt: 0.4
  stock: [hide, willowrod, arrow, lantern, peatspade, eelspear, fowlingbow, quiltedcoat, waders, mudpattens, reedcloak, reedpipe]

stilthouse:
  name: The Stilt House
  description: Knock, then stand back from the ladder.
  icon: potion.svg
  buysAt: 0.3
  stock:
    - bogmyrtle
    - flask
    - bogink
    - quill
    - scroll
    - healingpotion
    - fenfire
    - willowstaff
    - scrolloflullaby
    - scrollofmending
    - {id: fenherbal, quantity: 1}
