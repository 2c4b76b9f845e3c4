slash: {name: Slash, max: 3, type: anything, modifiers: ours}
