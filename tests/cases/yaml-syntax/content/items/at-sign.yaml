@sword:
  cost: 100
