nest: {monsters: [{id: rat, minQuantity: 3, maxQuantity: 2}]}
