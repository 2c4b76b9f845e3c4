"@sword": {cost: 100, tags: [blade], description: Sharp, onUse: {effects: [{id: cut}]}}
"@fine": {cost: {$mod: "+50%"}}
a: {proto: "@fine", name: A}
b: {proto: ["@sword", "@fine"], name: B}
c: {proto: "@sword", name: C, tags: {$remove: [blaed]}, slot: {$delete: true}}
d: {proto: "@sword", name: D, cost: {$mdo: 5}, description: {$mod: 1}}
e: {proto: "@sword", name: E, cost: {$mod: lots}, tags: {$add: [x], colour: red}}
f: {proto: "@sword", name: F, cost: {$mod: -200}, onUse: {effects: {$edit: {cutt: {percent: 5}}}}}
