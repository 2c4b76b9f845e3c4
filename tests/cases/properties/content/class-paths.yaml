monk:
  levels:
    - {level: 1, requiredExperience: 0}
    - {level: 2, requiredExperience: 9, modifiers: [{propertyKey: attributes/maxhp, operation: mul, value: LVL-2}]}
