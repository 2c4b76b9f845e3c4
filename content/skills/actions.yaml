"@attack":
  type: attack
  affectedProperty: attributes/hp
  attackProperties: [attributes/strength, attributes/attackbonus]
  defenseProperties: [attributes/armorclass, attributes/agility]
  aimProperties: [attributes/agility]
  dodgeProperties: [attributes/agility]
  dodgeOverAimSuccess: 2
  criticalMultiplier: 2

"@costsMana":
  ownerConditions: [{key: mana, propertyKey: attributes/mp, conditional: ge, value: 4}]
  ownerEffects: [{propertyKey: attributes/mp, operation: dec, value: 4}]

strike:
  proto: "@attack"
  name: Strike
  description: A plain blow with whatever is in hand. A better weapon hits harder.
  icon: weapon.svg
  hitDamage: 10

cleave:
  proto: strike
  name: Cleave
  description: A wide, slow swing with the whole body behind it.
  icon: axe.svg
  hitDamage: 2d8 + STR/2
  skillDelay: 6s
  criticalChance: 15

fireball:
  proto: ["@costsMana", "@attack"]
  name: Fireball
  description: A fistful of the fen's own fire. Armor is no help.
  icon: flame.svg
  hitDamage: 3d6[fire] + 2*LVL
  applyDirectDamage: true
  castTime: 1500
  skillDelay: 4000

aimedshot:
  proto: "@attack"
  type: physicalAttack
  name: Aimed Shot
  description: An arrow that hits whatever is in its way.
  icon: bow.svg
  hitDamage: 2d6 + LVL
  attackProperties: [attributes/agility, attributes/attackbonus]
  range: 300
  skillDelay: 2000
  criticalChance: 20
  magnitude: 500
  objectWidth: 4
  objectHeight: 4

secondwind:
  type: effect
  name: Second Wind
  description: Grit your teeth and carry on.
  skillDelay: 1m
  targetEffects: [{propertyKey: attributes/hp, operation: inc, value: 1d8 + LVL, maxProperty: attributes/maxhp}]

barkskin:
  proto: "@costsMana"
  type: effect
  name: Barkskin
  description: Skin turns to bog oak for half a minute.
  icon: herb.svg
  duration: 30
  targetEffects: [{propertyKey: attributes/armorclass, operation: inc, value: 4}]

weightednet:
  type: physicalEffect
  name: Weighted Net
  description: Made for eels, but it holds most things.
  range: 120
  skillDelay: 10000
  duration: 8
  magnitude: 200
  objectWidth: 32
  objectHeight: 32
  validateTargetOnHit: true
  targetEffects: [{propertyKey: attributes/agility, operation: dec_p, value: 50}]

meditate:
  type: base
  name: Meditate
  description: Sit still and listen to the peat tick.
  castTime: 5000
  skillDelay: 30000
  ownerEffects: [{propertyKey: attributes/mp, operation: inc, value: 6, maxValue: 40}]
