hp: {name: Health}
mana: {name: Mana}
