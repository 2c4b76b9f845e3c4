sword: {name: Sword, cost: 100, tags: [metal]}
club: {name: Club, cost: 10, tags: [wood]}
