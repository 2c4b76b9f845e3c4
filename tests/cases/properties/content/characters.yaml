novice: {name: Novice, class: monk, attributes: {hp: 5}}
