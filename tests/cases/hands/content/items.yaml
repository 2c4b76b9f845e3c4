sword: {name: Sword, slot: mainHand, onAttack: [{id: slash, dice: 1d6}]}
shield: {name: Shield, type: shield, slot: offHand}
claymore: {name: Claymore, slot: mainHand, isTwoHanded: true}
