monk:
  levels:
    - {level: 2, requiredExperience: 0}
    - {level: 3, requiredExperience: 9, modifiers: [{propertyKey: attributes/maxhp, operation: mul, value: LVL-1}]}
