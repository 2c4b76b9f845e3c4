knight:
  levels:
    - {level: 1, requiredExperience: 0, modifiers: [{propertyKey: attributes/might, operation: inc, value: 2}]}
    - {level: 10, requiredExperience: 900}
