meadow: {exits: [crypt], encounters: [ambush]}
crypt: {key: cryptkey, exits: [meadow, ossuary], encounters: [tomb]}
ossuary: {exits: [crypt]}  # Only behind the crypt, so it has no finding.
island: {exits: [reef], shops: [stall]}
reef: {exits: [island]}
