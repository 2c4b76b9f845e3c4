hero: {name: Hero}
