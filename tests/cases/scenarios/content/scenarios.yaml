misspelt: {party: heor, against: rat, expect: {win: {min: 50}}}
crossed: {party: hero, against: rat, expect: {wins: {min: 90, max: 60}}}
bare-figure: {party: hero, against: rat, expect: {wins: 60}}
two-actions: {party: hero, against: rat, policy: {party: [{do: attack, use: potion}, {times: 2}]}}
patched-nest: {party: hero, against: {id: nest, level: 3}}
one-sided: {party: hero}
