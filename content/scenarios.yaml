# Fights that `lootsmith simulate` plays. It fails when a change to the game moves a figure out of its range.
first-night:
  name: A new guard against the rats
  party: guard
  against: ratnest
  expect: {wins: {min: 85}}

toll-gate:
  name: The toll gate, which is meant to be risky even for three
  party: [{id: guard, level: 5}, {id: fowler, level: 5}, {id: lamplighter, level: 5}]
  against: tollgate
  expect: {wins: {min: 25, max: 55}}

first-boss:
  name: A guard alone on the troll's bridge
  party: [{id: guard, level: 6, equipment: [steel-sabre, quiltedcoat, waders]}]
  against: fentroll
  policy:
    party:
      - {skill: secondwind, when: {health: {max: 60}}}
      - {use: healingpotion, when: {health: {max: 35}}}
      - {skill: cleave}
      - {skill: strike}
  expect: {wins: {min: 60, max: 90}, seconds: {max: 120}}
