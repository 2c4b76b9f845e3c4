# The weapon tree. An id that starts with @ is a prototype: it is in no bundle.
"@weapon":
  type: weapon
  isEquipable: true
  slot: rightHand
  handedness: onehanded
  attributes: {attackbonus: 1, weight: 0.5}

"@sword":
  proto: "@weapon"
  cost: 100
  tags: [blade, metal]
  unidentifiedName: Sword
  assayingValue: 8
  skillsUsed: [swords]
  requirements: {attributes: {strength: {min: 8}}}
  attributes: {attackbonus: 2}
  onAttack:
    - {id: slashingdamage, percent: 60, range: short, minValue: 2, maxValue: 8}
    - {id: piercingdamage, percent: 40, range: short, minValue: 1, maxValue: 6}

# Mixins. Their operators wait for the parents listed after them.
"@fine":
  cost: {$mod: "+50%"}
  tags: {$add: [fine]}
  attributes: {attackbonus: {$mod: 1}}

"@burning":
  cost: {$mod: 400}
  tags: {$add: [magic]}
  assayingValue: 25
  onAttack: {$add: [{id: firedamage, range: short, dice: 1d6}]}

twoHandedSword:
  proto: "@sword"
  name: Two-Handed Sword
  description: As tall as its bearer, and no use at all among the reeds.
  cost: {$mod: "+120%"}
  isTwoHanded: true
  requirements: {attributes: {strength: {min: 13}}, feats: {has: [equipwarriorweapons]}}
  attributes: {attackbonus: 3, weight: 1}
  onAttack: {$each: {minValue: {$mod: 1}, maxValue: {$mod: 4}}}

flamberg:
  proto: twoHandedSword
  name: Flamberg
  description: The waves in its blade are said to copy the flames under the peat.
  cost: {$mod: "+50%"}
  attributes: {attackbonus: 4}
  onAttack: {$edit: {slashingdamage: {maxValue: {$mod: 3}}}}

espada:
  proto: "@sword"
  name: Espada
  description: A slim sword from the coast, carried by those who travel ahead.
  requirements: {$replace: {class: scout}}
  onAttack:
    - {id: piercingdamage, percent: 70, range: short, minValue: 2, maxValue: 7}
    - {id: slashingdamage, percent: 30, range: short, minValue: 1, maxValue: 6}

rapier:
  proto: espada
  name: Rapier
  description: All point and no patience.
  cost: {$mod: "+20%"}
  tags: {$add: [light], $remove: [metal]}
  attributes: {initiative: 2, weight: 0.25}
  onAttack: {$edit: {piercingdamage: {maxValue: 9}}}

gladius:
  proto: "@sword"
  name: Gladius
  description: Dug out of the bog after a thousand years, and still sharp.
  formerIds: [shortsword]
  cost: {$mod: -30}
  requirements: {$delete: true}
  onAttack: {$each: {maxValue: {$mod: -1}}}

duellingrapier:
  proto: ["@fine", rapier]
  name: Duelling Rapier
  description: Sold in pairs, and usually returned singly.

emberbrand:
  proto: ["@burning", "@fine", armingsword]  # A parent written in XML.
  name: Emberbrand
  description: Quenched in the burning peat, it has never quite gone out. Rain hisses on the blade.
  unidentifiedName: Warm Sword
  unidentifiedDescription: The hilt is as warm as a hand.
  onUse:
    useWhen: combat
    usesPerDay: 1
    effects:
      - id: firedamage
        group: enemies
        range: short
        target: some
        dice: 3d6
        savingThrows: {attribute: agility, value: 14, saveEffect: halfdamage}
  crafting:
    skills: {smithing: 45}
    itemsRequired:
      - {id: steel-longsword, usedUp: true}
      - {id: wispember, quantity: 4, usedUp: true}
      - {id: smithhammer}

"@axe":
  proto: "@weapon"
  icon: axe.svg
  tags: [metal]
  skillsUsed: [axes]

hatchet:
  proto: "@axe"
  name: Hatchet
  description: For willow, mostly.
  cost: 25
  onAttack: [{id: slashingdamage, range: short, dice: 1d6}]

bogaxe:
  proto: "@axe"
  name: Bog-Oak Axe
  description: Its black haft lay under water for centuries, and is harder than the head.
  cost: 190
  isTwoHanded: true
  requirements: {attributes: {strength: {min: 14}}}
  attributes: {attackbonus: 3, weight: 1}
  onAttack:
    - {id: slashingdamage, range: short, dice: 2d6}
    - {id: stun, percent: 10, range: short, duration: 6}

eelspear:
  proto: "@weapon"
  name: Eel Spear
  description: Five barbed tines on a pole long enough to keep your feet dry.
  icon: staff.svg
  cost: 35
  onAttack: [{id: piercingdamage, range: polearm, minValue: 1, maxValue: 6}]

willowstaff:
  proto: "@weapon"
  name: Willow Staff
  description: It tests the ground ahead, and steadies a spell.
  icon: staff.svg
  cost: 30
  isTwoHanded: true
  attributes: {wits: 1}
  onAttack: [{id: bluntdamage, range: short, dice: 1d4+1}]

fowlingbow:
  proto: "@weapon"
  name: Fowling Bow
  description: Short enough to draw while lying in a punt.
  icon: bow.svg
  cost: 80
  isTwoHanded: true
  skillsUsed: [bows]
  requirements: {attributes: {agility: {min: 10}}}
  onAttack: [{id: piercingdamage, range: missile, dice: 2d4, uses: [arrow]}]
