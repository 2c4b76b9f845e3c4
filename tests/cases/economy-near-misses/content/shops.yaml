forge: {stock: [ore, water, {id: gem, price: 1, quantity: 2}]}
