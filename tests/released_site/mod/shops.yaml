stall: {name: Stall, stock: [wand]}
