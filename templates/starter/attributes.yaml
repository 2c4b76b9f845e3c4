# yaml-language-server: $schema=../.lootsmith/attributes.schema.json

maxhp: {name: Maximum Health, default: 10}
hp: {name: Health, max: maxhp}  # A pool: it starts full, and stays from 0 to maxhp.
armor: {name: Armor, default: 0}
