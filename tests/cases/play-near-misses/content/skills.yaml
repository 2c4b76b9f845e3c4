hex:
  type: effect
  ownerConditions: [{propertyKey: awake, conditional: eq, value: true}]
  targetEffects:
    - {propertyKey: stats/hp, operation: div, value: 1d4}
    - {propertyKey: stats/speed, operation: mul, value: 0}
    - {propertyKey: stats/luck, operation: set, value: 2*LVL}
    - {propertyKey: state, operation: set, value: CURSED}
