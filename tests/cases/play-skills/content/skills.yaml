"@effect": {type: effect}
halve:
  proto: "@effect"
  targetEffects:
    - {propertyKey: stats/hp, operation: div, value: 0}
    - {propertyKey: stats/hp, operation: div, value: 1d4-1}
mend:
  proto: "@effect"
  ownerConditions: [{propertyKey: awake, conditional: gt, value: true}]
  ownerEffects: [{propertyKey: stats/mp, operation: dec, value: lots}]
  targetEffects:
    - {propertyKey: stats/hp, operation: inc, value: 2*LEVEL}
    - {propertyKey: stats/hp, operation: inc, value: true}
    - {propertyKey: stats/hp, operation: inc, value: 1, minValue: 9, maxValue: 3}
    - {propertyKey: stats/hp, operation: method, value: 3}
    - {propertyKey: stats/hp, operation: set, value: 2*WIS}
fumble:
  proto: "@effect"
  criticalChance: 5
  criticalFixedValue: -2
  targetEffects: [{propertyKey: stats/hp, operation: div, value: 2}]
jab:
  type: attack
  affectedProperty: stats/hp
  rangePropertyX: at/x
  attackProperties: [stats/atk, stats/load]
  propertiesTotalOperators: {stats/load: div}
