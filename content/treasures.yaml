scraps:
  name: Scraps
  entries:
    - {item: hide, weight: 5}
    - {item: bogmyrtle, quantity: 1d3, weight: 2}
    - {weight: 3}  # Nothing.

embers:
  name: Embers
  always: [{item: wispember, percent: 60}]

purse:
  name: Bandit's Purse
  always: [{item: goldpiece, quantity: 3d6}]
  entries:
    - {item: healingpotion, weight: 3}
    - {item: scrolloflullaby}
    - {treasure: trinkets}
    - {weight: 5}

trinkets:
  name: Trinkets
  entries: [amber-ring, garnet-ring, amber-amulet, garnet-amulet, jet-amulet]

strongbox:
  name: Strongbox
  icon: chest.svg
  rolls: 2
  always: [{treasure: purse, quantity: 2}]
  entries:
    - {item: silveringot, quantity: 1d2, weight: 4}
    - {item: guardsword, weight: 2}
    - {item: gladius, weight: 2}
    - {item: scrollofcinders}
    - {item: wardrum}

hoard:
  name: Troll's Hoard
  icon: chest.svg
  rolls: 1d3
  always:
    - {item: goldpiece, quantity: 4d20}
    - {item: trollgirdle, percent: 25}
  entries:
    - {item: starmetalingot, quantity: 1d2, weight: 4}
    - {item: trollsweat, weight: 3}
    - {treasure: trinkets, weight: 2}
    - {item: flamberg}
