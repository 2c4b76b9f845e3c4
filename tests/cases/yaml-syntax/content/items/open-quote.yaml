mace:
  name: "Mace
  cost: 5
