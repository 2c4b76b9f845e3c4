cryptkey: {name: Crypt Key}
trinket: {name: Trinket}
gem: {name: Gem}
pan: {name: Pan}
pearl: {name: Pearl}
pelt: {name: Pelt}
sabre: {name: Sabre, slot: hand}
anvil: {name: Anvil, crafting: {itemsRequired: [{id: hammer}]}}
hammer: {name: Hammer, crafting: {itemsRequired: [{id: anvil}]}}
