hp: {default: 10}
defense: {default: 1}
