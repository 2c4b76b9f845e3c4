a:
  name: [Rare] Sword
