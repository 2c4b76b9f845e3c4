mage:
  skillsByLevel: {1: [boast, nova, meteor]}
  levels:
    - {level: 1, requiredExperience: 0}
    - {level: 2, requiredExperience: 50, modifiers: [{propertyKey: attributes/maxmana, operation: inc, value: 10}]}
