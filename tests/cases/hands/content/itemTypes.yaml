shield: {name: Shield}
