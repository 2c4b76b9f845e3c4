# A small family with one combination left out: nobody sets jet in a ring.
"@jewel": {isEquipable: true, assayingValue: 15, tags: [magic]}
"@ring": {proto: "@jewel", name: Ring, type: ring, cost: 150, unidentifiedName: Tarnished Ring}
"@amulet": {proto: "@jewel", name: Amulet, type: amulet, cost: 180, unidentifiedName: Tarnished Pendant}

"@amber": {name: Amber, attributes: {wits: 2}}
"@garnet": {name: Garnet, cost: {$mod: "+20%"}, attributes: {strength: 1}}
"@jet": {name: Jet, attributes: {willpower: 3}}

"{gem}-{setting}":
  variants:
    gem: ["@amber", "@garnet", "@jet"]
    setting: ["@ring", "@amulet"]
  except: [jet-ring]
  name: "{gem.name} {setting.name}"

drownedcrown:
  proto: "@jewel"
  hidden: true  # A spoiler: a public encyclopedia names it nowhere.
  name: Crown of the First Cutter
  description: He lit the fire that has never gone out, and he would like it back.
  type: helmet
  cost: 2500
  assayingValue: 40
  attributes: {wits: 4, willpower: 4}
