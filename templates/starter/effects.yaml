# yaml-language-server: $schema=../.lootsmith/effects.schema.json

slash:
  name: Slash
  type: damage
