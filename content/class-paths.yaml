warrior:
  name: Warrior
  description: Holds the causeway, in as much iron as it will bear.
  icon: helmet.svg
  autoFillRanges: true
  labelsByLevel: {1: Recruit, 4: Causeway Guard, 10: Warden of the Fen}
  skillsByLevel: {1: [strike], 2: [secondwind], 4: [cleave]}
  levels:
    - {level: 1, requiredExperience: 0}
    - level: 2
      requiredExperience: 100
      modifiers: [{propertyKey: attributes/maxhp, operation: inc, value: 6}]
    - level: 5
      requiredExperience: 600
      modifiers:
        - {propertyKey: attributes/maxhp, operation: inc, value: 8}
        - {propertyKey: attributes/strength, operation: inc, value: 1}
    - level: 10
      requiredExperience: 5000
      modifiers: [{propertyKey: attributes/attackbonus, operation: inc, value: 3}]

scout:
  name: Scout
  description: Knows which tussocks will hold, and is usually standing on one.
  icon: bow.svg
  autoFillRanges: true
  autoFillExperienceMultiplier: 1.6
  labelsByLevel: {1: Eel Catcher, 5: Pathfinder}
  skillsByLevel: {1: [strike, aimedshot], 3: [weightednet], 5: [secondwind]}
  levels:
    - {level: 1, requiredExperience: 0}
    - level: 2
      requiredExperience: 90
      modifiers: [{propertyKey: attributes/maxhp, operation: inc, value: 4}]
    - level: 8
      requiredExperience: 2000
      modifiers: [{propertyKey: attributes/agility, operation: inc, value: 2}]

mage:
  name: Mage
  description: Borrows the fire under the fen, and means to give it back.
  icon: staff.svg
  setRequiredExperienceLimit: true
  labelsByLevel: {1: Lamplighter, 3: Hedge Mage, 5: Firekeeper}
  skillsByLevel: {1: [fireball, meditate], 3: [barkskin]}
  levels:
    - {level: 1, requiredExperience: 0}
    - {level: 2, requiredExperience: 120, modifiers: &study [{propertyKey: attributes/wits, operation: inc, value: 1}]}
    - {level: 3, requiredExperience: 320, modifiers: *study}
    - {level: 4, requiredExperience: 700, modifiers: *study}
    - level: 5
      requiredExperience: 1400
      modifiers:
        - {propertyKey: attributes/maxmp, operation: inc_p, value: 25}
        - {propertyKey: attributes/mp, operation: inc_p, value: 25}
