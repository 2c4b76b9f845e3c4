jab: {type: attack, affectedProperty: stats/hp, hitDamage: 10/LVL}
poke: {type: attack, affectedProperty: attributes/hp, hitDamage: 1d4-1}
weigh: {type: attack, affectedProperty: attributes/hp, hitDamage: 100/(STR+1)}
mend: {type: effect, targetEffects: [{propertyKey: attributes/hp, operation: set, value: STR}]}
slay: {type: effect, targetEffects: [{propertyKey: status, operation: set, value: DEAD}]}
eat: {type: base, ownerConditions: [{propertyKey: inventory/0/quantity, conditional: gt, value: 1}]}
