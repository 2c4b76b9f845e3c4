mend: {type: healing}
poison: {type: damage, damageType: poison}
sting: {type: damage, damageType: posion}
