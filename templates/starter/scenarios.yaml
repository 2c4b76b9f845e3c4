# yaml-language-server: $schema=../.lootsmith/scenarios.schema.json

# `lootsmith simulate` plays this fight, and fails if a change to the game makes it too hard.
first-fight:
  party: hero
  against: {id: rat, quantity: 2}
  expect: {wins: {min: 80}}
