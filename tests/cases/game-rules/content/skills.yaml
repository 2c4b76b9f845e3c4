rally:
  type: effect
  duration: 8s
  cost: {mana: 2*LVL}
  targetEffects: [{propertyKey: attributes/hp, operation: inc, value: 5}]
bash: {cooldown: 6s, duration: 10s, effects: [{id: daze, chance: 25}]}
