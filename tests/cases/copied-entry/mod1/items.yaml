sword: {cost: 150, tags: {$add: [rare]}}
club: {cost: 15}
