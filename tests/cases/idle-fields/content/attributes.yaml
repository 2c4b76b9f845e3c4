hp: {default: 20, regen: 1}
might: {default: 10, max: 20}
