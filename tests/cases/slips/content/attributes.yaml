wits: {name: Wits}
