no-potion: {party: hero, against: rat, policy: {party: [{use: potion}, attack]}}
has-potion: {party: {id: hero, inventory: [potion]}, against: rat, policy: {party: [{use: potion}, attack]}}
big-rat: {party: hero, against: {id: rat, attributes: {maxhp: 20}}}
big-hurt-rat: {party: hero, against: {id: rat, attributes: {maxhp: 20, hp: 6}}}
big-hero: {party: {id: hero, attributes: {maxhp: 20}}, against: rat}
lifeless: {party: {id: hero, attributes: {maxhp: 0}}, against: rat}
crowd: {party: hero, against: {id: nest, quantity: 70}}
