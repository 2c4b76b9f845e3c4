warrior: {levels: [{level: 1, requiredExperience: 0}, {level: 2, requiredExperience: 9}]}
