ratnest:
  name: Rat Nest
  description: The drying racks are moving, and there is no wind.
  partyMaxLevel: 3
  chance: 40
  monsters: [{id: peatrat, minQuantity: 2, maxQuantity: 5}]
  loot: [{id: peat, minQuantity: 1, maxQuantity: 4}]

falselights:
  name: False Lights
  description: There are three more lamps on the causeway tonight than there should be.
  partyMinLevel: 2
  chance: 25
  monsters: [{id: wisp, minQuantity: 1, maxQuantity: 3}]

tollgate:
  name: The Toll Gate
  description: A rope across the road, and rustling on both sides.
  partyMinLevel: 2
  partyMaxLevel: 6
  chance: 25
  monsters: [{id: reedbandit, minQuantity: 2, maxQuantity: 4}, banditchief]

trollbridge:
  name: The Island That Moved
  description: The star fell on it, and it woke up.
  partyMinLevel: 4
  oneOff: true
  monsters: [fentroll]
  loot: [starmetalingot]
  treasure: trinkets

thefirstcutting:
  hidden: true
  name: The First Cutting
  description: At the bottom of the oldest trench, a spade is still at work.
  partyMinLevel: 8
  oneOff: true
  monsters: [firstcutter]
  loot: [drownedcrown]
