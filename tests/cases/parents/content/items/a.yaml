"@sword": {cost: 100}
rapier: {proto: sword, cost: {$mod: 5}}
foil: {proto: rapier}
gladius: {proto: "@sword", name: Gladius}
wand: {proto: "@spell"}
egg: {proto: hen}
omelette: {proto: egg}
