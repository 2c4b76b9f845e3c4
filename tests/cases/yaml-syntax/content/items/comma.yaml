whip: {name: Whip, description: Long, thin}
pike: {name: !sharp Pike}
