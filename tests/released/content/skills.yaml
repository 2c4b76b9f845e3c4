rage:
  name: Rage
  type: effect
  skillDelay: 6000
  duration: 5
  targetEffects: [{propertyKey: attributes/strength, operation: inc, value: STR/2}]
