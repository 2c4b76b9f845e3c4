mail: {name: Mail, slot: chest, requirements: {level: 4}}
robe: {name: Robe, slot: chest, requirements: {level: {min: 12}}}
vest: {name: Vest, slot: chets, requirements: {attributes: {might: {min: 25}}}}
potion: {name: Potion, onUse: {effects: [{id: mend, value: 5}]}}
salve: {name: Salve, effects: [{id: mend, value: 5}]}
