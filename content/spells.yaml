"@spell": {spellBook: hedge, spellLevel: 1, spellSkill: hedgecraft, cost: {mp: 3}}

lullaby:
  proto: "@spell"
  name: Lullaby
  description: Sings one enemy to sleep.
  effects:
    - {id: sleep, group: enemies, range: short, duration: 120, savingThrows: {attribute: willpower, value: 15}}

mending:
  proto: "@spell"
  name: Mending
  description: Draws a wound closed like a torn net.
  effects: [{id: heal, group: allies, range: touch, dice: 1d8 + LVL}]

cinders:
  proto: "@spell"
  name: Cinders
  description: Calls up the fire from under the enemy's feet.
  icon: flame.svg
  spellLevel: 2
  cost: {mp: {$mod: 3}}
  requirements: {attributes: {wits: {min: 12}}}
  effects:
    - id: firedamage
      group: enemies
      range: medium
      target: all
      dice: 2d6 + WIT/4
      savingThrows: {attribute: agility, value: 14, saveEffect: halfdamage}
