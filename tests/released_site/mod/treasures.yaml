box: {entries: [coin]}
