maxhp: {default: 10}
hp: {max: maxhp}
