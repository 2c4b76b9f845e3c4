"@damage": {type: damage, attribute: hp}
"@helpless": {type: condition, blocks: [attacks, skills, spells, items]}
slashingdamage: {proto: "@damage", name: Slashing Damage, damageType: slashing}
piercingdamage: {proto: "@damage", name: Piercing Damage, damageType: piercing}
bluntdamage: {proto: "@damage", name: Blunt Damage, damageType: blunt}
firedamage: {proto: "@damage", name: Fire Damage, damageType: fire, icon: flame.svg}

heal: {name: Healing, type: healing, attribute: hp, removes: [burning], description: Restores health.}
burning: {proto: firedamage, name: Burning, every: 2s, description: Fire damage that goes on.}
sleep: {proto: "@helpless", name: Sleep, endsOnDamage: true, description: The target does nothing until it wakes or is hurt.}
stun: {proto: "@helpless", name: Stun, description: The target does nothing until it passes.}
might: {name: Might, type: bonus, attribute: strength, description: Raises strength.}
fireward: {name: Fire Ward, type: bonus, attribute: fireresistance, description: Takes this percent off all fire damage.}
smithlore: {name: Smith's Lore, type: bonus, skill: smithing, description: Raises smithing.}
