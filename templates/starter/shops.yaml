# yaml-language-server: $schema=../.lootsmith/shops.schema.json

forge:
  name: The Forge
  stock: [ironore, hammer, shortsword]
  buysAt: 0.5  # It pays half of an item's cost.
