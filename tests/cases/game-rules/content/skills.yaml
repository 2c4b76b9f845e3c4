rally:
  type: effect
  duration: 8s
  cost: {mana: 2*LVL}
  targetEffects: [{propertyKey: attributes/hp, operation: inc, value: 5}]
