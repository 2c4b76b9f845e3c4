gear: {name: Gear}
