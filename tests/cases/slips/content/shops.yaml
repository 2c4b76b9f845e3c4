stall: {buysAt: 40%}
