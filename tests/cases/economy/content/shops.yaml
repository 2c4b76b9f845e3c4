forge:
  stock: [ore, hammer, {id: log, price: 2}, {id: gem, price: 20}, {id: relic, price: 1, quantity: 0}]
  buysAt: 0.25
fence: {buysAt: 0.5}
