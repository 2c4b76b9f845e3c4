# yaml-language-server: $schema=../.lootsmith/monsters.schema.json

rat:
  name: Rat
  attributes: {maxhp: 6}
