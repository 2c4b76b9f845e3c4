sword:
  name: Sword
  description: Now with a story.
  cost: 100
  tags: [metal]
club: {cost: 10}
