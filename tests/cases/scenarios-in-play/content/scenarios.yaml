no-potion: {party: hero, against: rat, policy: {party: [{use: potion}, attack]}}
has-potion: {party: {id: hero, inventory: [potion]}, against: rat, policy: {party: [{use: potion}, attack]}}
big-rat: {party: hero, against: {id: rat, attributes: {maxhp: 20}}}
big-hurt-rat: {party: hero, against: {id: rat, attributes: {maxhp: 20, hp: 6}}}
big-hero: {party: {id: hero, attributes: {maxhp: 20}}, against: rat}
lifeless: {party: {id: hero, attributes: {maxhp: 0}}, against: rat}
crowd: {party: hero, against: {id: nest, quantity: 70}}
untested: {party: hero, against: rat, wins: {min: 60}}
unchanged: {party: hero, against: {id: rat, hp: 500, count: 3}}
lax: {party: hero, against: rat, expect: {wins: {min: 0.6}}}
