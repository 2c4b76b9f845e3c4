gem: {name: Gem}
