bow:
  name: Bow
	cost: 5
