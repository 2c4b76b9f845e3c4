slash: {type: damage}
burn: {damageType: fire}
poison: {type: damage, every: 1s}
might: {type: bonus, maxStacks: 3}
vigor: {type: bonus, attribute: hp}
stun: {type: condition, blocks: [spell], removes: posion}
hex: {type: debuff}
drain: {modifiers: [{propertyKey: level, operation: dec, value: AMOUNT}]}
mend: {type: healing, every: soon}
daze: {type: condition, duration: 2s}
