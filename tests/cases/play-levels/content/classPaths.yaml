flat:
  labelsByLevel: {7: Hero}
  levels:
    - {level: 1, requiredExperience: 100}
    - level: 2
      requiredExperience: 100
      modifiers:
        - {propertyKey: stats/hp, operation: mul, value: 0}
        - {propertyKey: stats/hp, operation: dec_p, value: 1d100}
twice:
  levels:
    - {level: 1, requiredExperience: 0}
    - {level: 1, requiredExperience: 50}
fromZero:
  autoFillRanges: true
  levels:
    - {level: 1, requiredExperience: 0}
    - {level: 5, requiredExperience: 500}
overshoot:
  autoFillRanges: true
  levels:
    - {level: 1, requiredExperience: 100}
    - {level: 6, requiredExperience: 400}
vast:
  autoFillRanges: true
  levels:
    - {level: 1, requiredExperience: 100}
    - {level: 1000000000, requiredExperience: 400}
