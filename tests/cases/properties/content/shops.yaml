stall: {stock: [{id: wand, quantity: 2}, {id: wand, quantity: 3}]}
