wand: {name: Wand, cost: 1, usesLeft: 3}
