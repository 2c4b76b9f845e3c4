slime: {name: Slime, slots: [head], equipment: [lance], attributes: {might: 1e308}, skills: {taunt: 1}}
