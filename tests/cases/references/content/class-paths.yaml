scout: {levels: [{level: 1, requiredExperience: 0}]}
