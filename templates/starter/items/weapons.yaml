# yaml-language-server: $schema=../../.lootsmith/items.schema.json

# An id that starts with @ is only a parent. It is not in the game.
"@sword":
  type: weapon
  cost: 60
  onAttack:
    - {id: slash, dice: 1d6}
  crafting:
    itemsRequired:
      - {id: ironore, quantity: 3, usedUp: true}
      - {id: hammer}

shortsword:
  proto: "@sword"
  name: Short Sword

longsword:
  proto: "@sword"
  name: Long Sword
  cost: {$mod: "+50%"}
  onAttack: {$each: {dice: 1d8}}
