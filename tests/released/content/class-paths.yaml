monk:
  name: Monk
  skillsByLevel: {1: [rage]}
  levels:
    - {level: 1, requiredExperience: 0}
    - {level: 2, requiredExperience: 9, modifiers: [{propertyKey: attributes/hp, operation: inc, value: 1d6}]}
