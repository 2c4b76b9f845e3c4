nest: {name: Nest, monsters: [{id: rat, quantity: 3}]}
