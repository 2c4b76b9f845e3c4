circlet: {name: Circlet, slot: head, attributes: {maxmana: 5}}
cap: {name: Cap, slot: head}
lance: {name: Lance, slot: mainHand}
