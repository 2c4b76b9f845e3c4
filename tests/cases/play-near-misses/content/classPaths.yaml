witch:
  autoFillRanges: true
  skillsByLevel: {3: hex}
  levels:
    - {level: 5, requiredExperience: 339}
    - level: 1
      requiredExperience: 100
      modifiers: [{propertyKey: stats/hp, operation: dec_p, value: 1d99}]
