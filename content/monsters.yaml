"@monster":
  icon: skull.svg
  experience: 25*LVL
  attributes: {strength: 8, agility: 8, wits: 4, willpower: 4, mp: 0, maxmp: 0, armorclass: 0, attackbonus: 0}

peatrat:
  proto: "@monster"
  name: Peat Rat
  description: The size of a dog, with singed whiskers.
  level: 1
  attributes: {strength: 5, hp: 8, maxhp: 8}
  treasure: scraps

wisp:
  proto: "@monster"
  name: Wisp
  description: It looks just like the next lamp on the causeway.
  icon: flame.svg
  level: 2
  attributes: {agility: 16, willpower: 10, hp: 12, maxhp: 12, mp: 3, maxmp: 3, fireresistance: 100}
  spells: [lullaby]
  treasure: embers

reedbandit:
  proto: "@monster"
  name: Reed Bandit
  description: Collects a toll on a road that he did not build.
  level: 2
  class: scout
  attributes: {strength: 10, agility: 11, hp: 20, maxhp: 20}
  equipment: [bronze-cutlass, leathercap]
  treasure: purse

banditchief:
  proto: reedbandit
  name: Bandit Chief
  description: Wears a guard's hat, and will not say where its owner is.
  level: 4
  attributes: {strength: 12, hp: {$mod: "+100%"}, maxhp: {$mod: "+100%"}}
  feats: [equipheavyarmor]
  equipment: [duellingrapier, guardhelm, leatherjerkin]
  treasure: strongbox

fentroll:
  proto: "@monster"
  name: Fen Troll
  description: Often mistaken for an island, though never for long.
  level: 6
  attributes: {strength: 18, agility: 6, hp: 90, maxhp: 90, armorclass: 5, fireresistance: -50}
  equipment: [bogaxe]
  treasure: hoard

firstcutter:
  proto: fentroll
  hidden: true
  name: The First Cutter
  description: Still digging, a hundred years down.
  level: 10
  attributes: {wits: 16, willpower: 16, hp: 200, maxhp: 200, mp: 30, maxmp: 30}
  feats: [ashlungs, cinderheart]
  spells: [cinders]
  equipment: [peatspade, drownedcrown]
