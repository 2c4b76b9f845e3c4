d: {name: D, cost:5}
