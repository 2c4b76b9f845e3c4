# Only Ilse has this, and she has fame.
boast: {name: Boast, type: attack, affectedProperty: attributes/hp, hitDamage: FAME}
taunt: {name: Taunt, type: attack, affectedProperty: attributes/hp, hitDamage: FAME}
shame: {name: Shame, type: attack, affectedProperty: renown/fame, hitDamage: 1}
jab: {name: Jab, type: attack, affectedProperty: attribute/hp, hitDamage: 2}
# She can pay this at level 2, wearing the circlet.
nova: {name: Nova, cost: {mana: 25}}
meteor: {name: Meteor, cost: {mana: 26}}
hex:
  name: Hex
  type: effect
  targetEffects:
    - {propertyKey: name, operation: inc, value: 1}
    - {propertyKey: attributes/might, operation: div, value: STR}
    - {propertyKey: attributes/hp, operation: set, value: frozen}
    - {propertyKey: id, operation: set, value: toad}
