scroll:
  name: Blank Scroll
  description: Pressed from reeds, and ready for a spell.
  type: scroll
  cost: 10

scrollofmending:
  proto: scrolloflullaby  # Written in XML.
  name: Scroll of Mending
  description: A charm for nets, which turned out to work on people.
  onUse: {useWhen: both, effects: [{id: heal, group: allies, range: touch, dice: 2d8}]}
  crafting: {spellsRequired: [mending]}

scrollofcinders:
  proto: scrolloflullaby
  name: Scroll of Cinders
  description: Read it at arm's length.
  onUse:
    effects:
      - id: firedamage
        group: enemies
        range: medium
        target: all
        dice: 2d6
        savingThrows: {attribute: agility, value: 14, saveEffect: halfdamage}
  crafting:
    skills: {scribing: 20}
    spellsRequired: [cinders]
    itemsRequired: {$add: [{id: wispember, usedUp: true}]}
