# yaml-language-server: $schema=../.lootsmith/characters.schema.json

hero:
  name: Hero
  attributes: {maxhp: 20, armor: 2}
  equipment: [shortsword]
