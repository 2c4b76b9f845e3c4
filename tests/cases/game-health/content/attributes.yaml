maxhp: {name: Maximum Health}
hp: {max: maxhp}
