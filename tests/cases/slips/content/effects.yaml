slash: {name: Slash}
