cheese: {name: Cheese, smell: 9}
