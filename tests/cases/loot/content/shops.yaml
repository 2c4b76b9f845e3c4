priced: {stock: [{id: gem, price: 1}]}
unpriced: {stock: [gem]}
