ann:
  name: Ann
  level: 1
  attributes: {hp: 10, strength: 8}
  equipment: [sabre]
  inventory: [wand, rapier, {id: coin, quantity: 12}]
