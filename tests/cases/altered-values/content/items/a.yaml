sword:
  name: Sword
  cost: 0.30000000000000004
  code: 0042
  color: 00e100
  damageRange: 8-Mar
  reach: 2
  onAttack: [{id: slash, dice: 4/9/2025}]
  attributes: {"01": lots}
fine-sword:
  proto: sword
  cost: {mod: "+50%"}
  reach: {mod: 1}
