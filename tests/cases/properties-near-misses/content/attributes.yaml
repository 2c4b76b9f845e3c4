hp: {name: Health}
maxhp: {name: Most health}
strength: {name: Strength}
