a: {do: {kind: sya, text: Hello}}
b: {do: {kind: give, count: many}}
c: {do: {kind: give, text: Hello}}
d: {do: {text: Hello}}
e: {at: [cellar, north]}
f: {at: [cellar, 1, 2]}
g: {grade: B-}
h: {size: huge}
i: {size: 7}
j: {goal: {}}
k: {goal: {item: hide, monster: rat, count: 1}}
l: {lock: {key: iron, code: 7}}
m: {costs: {glod: 1}}
n: {tags: [side]}
o: {timer: {seconds: soon, shown: true}}
