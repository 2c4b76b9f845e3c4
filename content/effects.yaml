"@damage": {type: damage, attribute: hp}
slashingdamage: {proto: "@damage", name: Slashing Damage, damageType: slashing}
piercingdamage: {proto: "@damage", name: Piercing Damage, damageType: piercing}
bluntdamage: {proto: "@damage", name: Blunt Damage, damageType: blunt}
firedamage: {proto: "@damage", name: Fire Damage, damageType: fire, icon: flame.svg}

heal: {name: Healing, type: healing, attribute: hp, description: Restores health.}
sleep: {name: Sleep, type: condition, description: The target does nothing until it wakes or is hurt.}
stun: {name: Stun, type: condition, description: The target loses its next action.}
might: {name: Might, type: bonus, attribute: strength, description: Raises strength.}
fireward: {name: Fire Ward, type: bonus, description: Takes this much off all fire damage.}
smithlore: {name: Smith's Lore, type: bonus, skill: smithing, description: Raises smithing.}
