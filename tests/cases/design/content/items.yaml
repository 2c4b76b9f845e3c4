"@sword":
  name: TODO
  requirements: {strength: {min: 10}, class: warrior}
  onAttack: [{id: slash, percent: 60}]
"@axe": {cost: 5}
twig:
  proto: "@sword"
  requirements: {strength: {max: 8}}
sabre:
  proto: "@sword"
  name: Sabre
  icon: Sabre.svg
  requirements: {level: {min: 3}}
  onAttack: {$add: [{id: slash, percent: 45, dice: 4d6-L}, {id: slash, dice: 1d6r1}]}
wand:
  name: Wand
  requirements:
    race: []
    guild: {rank: [1, 2]}
    guild.rank: {min: 3}
