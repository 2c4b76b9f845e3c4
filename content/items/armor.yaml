"@armor": {isEquipable: true, assayingValue: 5}
"@leather":
  proto: "@armor"
  tags: [leather]
  crafting: {itemsRequired: [{id: hide, quantity: 2, usedUp: true}]}
"@mail":
  proto: "@armor"
  tags: [metal]
  requirements: {feats: {has: [equipheavyarmor]}}

quiltedcoat:
  proto: "@armor"
  name: Quilted Coat
  description: Stuffed with bog cotton. Warm even when wet, which is always.
  type: body
  cost: 25
  attributes: {armorclass: 1, weight: 0.5}

leatherjerkin:
  proto: "@leather"
  name: Leather Jerkin
  description: Boiled, waxed, and smelling of both.
  type: body
  cost: 55
  attributes: {armorclass: 2, weight: 1}
  crafting: {itemsRequired: {$edit: {hide: {quantity: 4}}}}

mailshirt:
  proto: "@mail"
  name: Mail Shirt
  description: Keep to the causeway while you wear it.
  type: body
  cost: 260
  requirements: {attributes: {strength: {min: 12}}}
  attributes: {armorclass: 5, agility: -1, weight: 2}
  crafting:
    skills: {smithing: 30}
    itemsRequired: [{id: steelingot, quantity: 4, usedUp: true}, {id: quiltedcoat, usedUp: true}, {id: smithhammer}]

leathercap: {proto: "@leather", name: Leather Cap, type: helmet, cost: 20, attributes: {armorclass: 1}}
kettlehat: {proto: "@mail", name: Kettle Hat, type: helmet, cost: 70, attributes: {armorclass: 2, weight: 0.25}}
cuttersgloves: {proto: "@leather", name: Cutter's Gloves, type: hand, cost: 18, skills: {axes: 5}}
gauntlets: {proto: "@mail", name: Gauntlets, type: hand, cost: 85, attributes: {armorclass: 1, attackbonus: 1}}
waders: {proto: "@leather", name: Waders, type: foot, cost: 24, attributes: {armorclass: 1}}
mudpattens: {proto: "@armor", name: Mud Pattens, type: foot, cost: 40, attributes: {agility: 1, initiative: 1}}
toolbelt: {proto: "@leather", name: Tool Belt, type: belt, cost: 22, skills: {smithing: 3}}
trollgirdle: {proto: "@armor", name: Troll-Hide Girdle, type: belt, cost: 320, attributes: {strength: 2}}
reedcloak: {proto: "@armor", name: Reed Cloak, type: cloak, cost: 15, attributes: {initiative: 1}}

lamplighterscloak:
  proto: "@armor"
  name: Lamplighter's Cloak
  description: Sparks slide off it like rain.
  type: cloak
  cost: 210
  attributes: {armorclass: 1, willpower: 2}
  effects: [{id: fireward, value: 3}]
