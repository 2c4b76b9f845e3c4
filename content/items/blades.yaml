# Eight blades in five metals: forty weapons, each with its own damage, cost and recipe.
"@blade":
  proto: "@weapon"
  tags: [blade, metal]
  skillsUsed: [swords]
  onAttack: [{id: slashingdamage, range: short, minValue: 2, maxValue: 5}]
  crafting: {skills: {smithing: 10}, itemsRequired: [{id: ironore, quantity: 1, usedUp: true}, {id: smithhammer}]}

"@knife":     {proto: "@blade", name: Knife,     cost: 20,  onAttack: {$each: {maxValue: 4}}}
"@dirk":      {proto: "@blade", name: Dirk,      cost: 32,  onAttack: {$each: {id: piercingdamage}}}
"@seax":      {proto: "@blade", name: Seax,      cost: 50,  onAttack: {$each: {maxValue: 6}},  crafting: {itemsRequired: {$edit: {ironore: {quantity: 2}}}}}
"@cutlass":   {proto: "@blade", name: Cutlass,   cost: 68,  onAttack: {$each: {maxValue: 7}},  crafting: {itemsRequired: {$edit: {ironore: {quantity: 2}}}}}
"@sabre":     {proto: "@blade", name: Sabre,     cost: 90,  onAttack: {$each: {maxValue: 8}},  crafting: {itemsRequired: {$edit: {ironore: {quantity: 3}}}}}
"@falchion":  {proto: "@blade", name: Falchion,  cost: 110, onAttack: {$each: {maxValue: 9}},  crafting: {itemsRequired: {$edit: {ironore: {quantity: 4}}}}}
"@longsword": {proto: "@blade", name: Longsword, cost: 136, onAttack: {$each: {maxValue: 10}}, crafting: {itemsRequired: {$edit: {ironore: {quantity: 4}}}}}
"@claymore":  {proto: "@blade", name: Claymore,  cost: 200, onAttack: {$each: {maxValue: 13}}, crafting: {itemsRequired: {$edit: {ironore: {quantity: 6}}}}, isTwoHanded: true}

"@iron": {name: Iron}
"@bronze":
  {name: Bronze, cost: {$mod: "-30%"}, onAttack: {$each: {minValue: {$mod: -1}}},
   crafting: {skills: {smithing: 5}, itemsRequired: {$edit: {ironore: {id: bronzeingot}}}}}
"@steel":
  {name: Steel, cost: {$mod: "+80%"}, attributes: {attackbonus: 3}, onAttack: {$each: {maxValue: {$mod: 2}}},
   crafting: {skills: {smithing: 25}, itemsRequired: {$edit: {ironore: {id: steelingot}}}}}
"@silver":
  {name: Silver, cost: {$mod: "+150%"}, attributes: {attackbonus: 4}, onAttack: {$each: {minValue: 3, maxValue: {$mod: 2}}},
   crafting: {skills: {smithing: 35}, itemsRequired: {$edit: {ironore: {id: silveringot}}}}}
"@starmetal":
  {name: Starmetal, cost: {$mod: "+500%"}, attributes: {attackbonus: 5}, onAttack: {$each: {minValue: 4, maxValue: {$mod: 5}}},
   crafting: {skills: {smithing: 50}, itemsRequired: {$edit: {ironore: {id: starmetalingot}}}}}

"{metal}-{blade}":
  variants:
    metal: ["@bronze", "@iron", "@steel", "@silver", "@starmetal"]
    blade: ["@knife", "@dirk", "@seax", "@cutlass", "@sabre", "@falchion", "@longsword", "@claymore"]
  name: "{metal.name} {blade.name}"

# An entry with a generated id adjusts that one combination.
silver-dirk:
  description: Fen folk keep one under the pillow, against whatever knocks at night.
  tags: {$add: [blessed]}
