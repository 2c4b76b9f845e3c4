rat: {name: Rat}
