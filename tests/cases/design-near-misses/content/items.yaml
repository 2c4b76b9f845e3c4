"@sword":
  name: TODO
  requirements: {strength: {min: 10}, class: warrior}
  onAttack: [{id: slash, percent: 60}]
twig:
  proto: "@sword"
  name: Twig
  requirements: {strength: {max: 10}}
bundle: {proto: twig}  # Its name is a finished item's.
sabre:
  proto: "@sword"
  name: Sabre
  icon: sabre.svg
  requirements: {level: {min: 2}}
  onAttack: {$add: [{id: slash, percent: 40, dice: 4d6d1}, {id: slash, dice: 1d6r2}]}
wand:
  name: Wand
  requirements:
    guild: {rank: [1, 3]}
    guild.rank: {min: 3}
