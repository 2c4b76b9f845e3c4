maxhp: {default: 20}
hp: {max: maxhp}
maxmana: {default: 10}
mana: {max: maxmana}
might: {default: 3}
mood: {default: calm}
