rats: {reward: chese, rewrd: 5}
