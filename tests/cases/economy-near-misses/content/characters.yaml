smith: {inventory: [hammer, seed]}
