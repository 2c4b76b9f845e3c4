rat: {name: Rat, treasure: chest}
