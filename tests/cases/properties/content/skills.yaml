jab: {type: attack, affectedProperty: attributes/hpp, hitDamage: 10/(LVL-1)}
poke: {type: attack, affectedProperty: attributes/hp, hitDamage: 1d4-2}
weigh: {type: attack, affectedProperty: attributes/hp, hitDamage: 100/STR}
mend: {type: effect, targetEffects: [{propertyKey: attributes/hp, operation: set, value: MAXHP}]}
eat: {type: base, ownerEffects: [{propertyKey: inventory/0/quantity, operation: dec, value: 1}]}
