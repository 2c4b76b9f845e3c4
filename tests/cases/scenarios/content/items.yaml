potion: {name: Potion, onUse: {uses: 1, effects: [{id: mend, value: 5}]}}
