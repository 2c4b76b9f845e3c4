amulet: {name: Amulet, slot: neck, attributes: {hp: 5}, effects: [{id: slash, value: 1}]}
dart: {name: Dart, slot: rightHand, onAttack: [{id: slash, value: 1d4}, {id: poison, value: 1}]}
tonic: {name: Tonic, onUse: {cooldown: -2, effects: [{id: vigor, value: 5, duration: 2m}]}}
wand: {name: Wand, onUse: {effects: [{id: slash, dice: AMOUNT + LVL/2*3}, {id: slash, dice: LVL/2*3}]}}
