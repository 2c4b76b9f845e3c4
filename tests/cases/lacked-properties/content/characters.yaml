ilse: {name: Ilse, attributes: {hp: 9, mana: 4}, skills: {drain: 1}}
oswin: {name: Oswin, attributes: {hp: 14}, skills: {spark: 1}}
