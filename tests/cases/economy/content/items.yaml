ore: {name: Ore, cost: 4}
hammer: {name: Hammer, cost: 900}
ingot:
  name: Ingot
  cost: 6
  crafting: {quantityCreated: 2, itemsRequired: [{id: ore, quantity: 3, usedUp: true}]}
sword:
  name: Sword
  cost: 100
  crafting: {itemsRequired: [{id: ingot, quantity: 3, usedUp: true}, {id: hammer}]}
sharpsword:  # Profitable only because the sword is.
  name: Sharp Sword
  cost: 100
  crafting: {itemsRequired: [{id: sword, usedUp: true}]}
gem: {name: Gem, cost: 50}
nail:
  name: Nail
  cost: 1
  crafting: {itemsRequired: [{id: ore}]}
log:
  name: Log
  crafting: {itemsRequired: [{id: plank, quantity: 3, usedUp: true}]}
plank:
  name: Plank
  crafting: {quantityCreated: 4, itemsRequired: [{id: log, usedUp: true}, {id: hammer}]}
tongs:
  name: Tongs
  crafting: {itemsRequired: [{id: ore, usedUp: true}, {id: tongs}]}
relic: {name: Relic}
crown:
  name: Crown
  crafting: {itemsRequired: [{id: relic, usedUp: true}]}
