"@hero":
  level: 1
  race: human
  money: 60
  attributes: {strength: 10, agility: 10, wits: 10, willpower: 10, hp: 30, maxhp: 30, mp: 0, maxmp: 0, armorclass: 0, attackbonus: 0, initiative: 0}
  skills: {assaying: 8}
  inventory: [{id: healingpotion, quantity: 2}]

guard:
  proto: "@hero"
  name: The Guard
  description: Twelve years on the causeway, and a smith's apprentice before that.
  icon: helmet.svg
  class: warrior
  attributes: {strength: 14, hp: 40, maxhp: 40}
  skills: {swords: 20, smithing: 15}
  feats: [equipwarriorweapons, equipheavyarmor]
  equipment: [iron-seax, quiltedcoat, waders]
  inventory: {$add: [{id: smithhammer}, {id: ironore, quantity: 3}]}

fowler:
  proto: "@hero"
  name: The Fowler
  description: Has never been lost, only late.
  icon: bow.svg
  class: scout
  attributes: {agility: 14}
  skills: {bows: 20, swords: 10, assaying: 12}
  equipment: [fowlingbow, leatherjerkin, reedcloak]
  inventory: {$add: [{id: arrow, quantity: 20}, {id: espada}]}

lamplighter:
  proto: "@hero"
  name: The Lamplighter
  description: Lit the causeway's lamps until one of them spoke.
  icon: staff.svg
  class: mage
  attributes: {strength: 8, wits: 15, hp: 22, maxhp: 22, mp: 20, maxmp: 20}
  skills: {hedgecraft: 20, scribing: 10, alchemy: 10, assaying: 15}
  feats: [ashlungs]
  spells: [mending]
  equipment: [willowstaff]
  inventory: {$add: [{id: scrolloflullaby}, {id: lantern}]}
