axe:
    name: Axe
  cost: 5
