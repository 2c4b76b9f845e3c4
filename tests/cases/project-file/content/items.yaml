a: {name: A}
