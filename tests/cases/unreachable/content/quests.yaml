egg: {after: hen}
hen: {after: egg}
omelette: {after: egg, reward: pan}
again: {after: again}
hunt: {kill: wolf}
