maxhp: {default: 10}
hp: {max: maxhp, regenerates: -1}
mana: {max: maxmanna}
maxmana: {default: 1d6}
agility: {formula: DODGE*2}
dodge: {formula: AGI/2}
crit: {min: 80, max: 75}
luck: {formula: 1d6 + target.AGI}
stamina: {regenerates: 1}
focus: {regenerates: STAMINA/10}
ward: {resists: [frie]}
