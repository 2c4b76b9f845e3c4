rat: {name: Rat, attributes: {maxhp: 6, hp: 6}}
