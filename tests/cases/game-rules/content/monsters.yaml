rat: {attributes: {hp: full}, experience: 10*LEVEL}
