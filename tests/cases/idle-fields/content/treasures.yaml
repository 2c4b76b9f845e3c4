chest:
  entries: [{item: mail, percent: 35}, {item: robe, percent: 60}]
  always: [vest, potion, salve]
