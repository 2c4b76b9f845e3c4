ore:  # Melting an ingot down gives back exactly what it took.
  name: Ore
  cost: 4
  crafting: {quantityCreated: 3, itemsRequired: [{id: ingot, usedUp: true}]}
ingot:  # It sells for exactly what its ore costs.
  name: Ingot
  cost: 24
  crafting: {itemsRequired: [{id: ore, quantity: 3, usedUp: true}, {id: hammer}]}
hammer:  # It needs itself, but one is carried.
  name: Hammer
  crafting: {itemsRequired: [{id: ore, usedUp: true}, {id: hammer}]}
gem: {name: Gem, cost: 50}  # A bargain, but the stock runs out.
water: {name: Water, cost: 1}
seed:  # It multiplies, but uses water.
  name: Seed
  crafting: {quantityCreated: 2, itemsRequired: [{id: seed, usedUp: true}, {id: water, usedUp: true}]}
relic: {name: Relic}  # A quest gives it.
crown:
  name: Crown
  cost: 9000
  crafting: {itemsRequired: [{id: relic, usedUp: true}]}
key: {name: Key}  # Waived.
coin: {name: Coin}
