rat: {attributes: {hp: 8}}
wolf: {attributes: {maxhp: 12}}
