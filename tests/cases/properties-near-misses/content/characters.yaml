novice: {name: Novice, class: monk, attributes: {maxhp: 0}}
