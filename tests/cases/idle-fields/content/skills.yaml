bash:
  type: attack
  affectedProperty: attributes/hp
  hitDamage: 1d6
  skillDelay: 8
  targetEffects: [{propertyKey: attributes/might, operation: dec, value: 1}]
