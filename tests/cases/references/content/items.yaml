"@staff": {cost: 5}
quarterstaff: {proto: "@staff", name: Quarterstaff, formerIds: [stick, wand], type: weapon}
wand: {name: Wand, type: weapon, attributes: {weight: 1}, requirements: {attributes.strenght: {min: 3}}}
rod:
  name: Rod
  formerIds: [stick]
  attributes: {weight: 2}
  requirements: {class: scuot}
  crafting:
    itemsRequired: [{id: quaterstaff}, {id: "@staff"}, {id: stick}]
