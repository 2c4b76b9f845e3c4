stall: {stock: [{id: pearl, price: 5}]}
