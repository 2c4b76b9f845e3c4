pilgrimage: {reward: relic}
