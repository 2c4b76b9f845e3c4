drain: {name: Drain, type: attack, affectedProperty: attributes/mana, hitDamage: 2}
spark:
  name: Spark
  type: attack
  affectedProperty: stats/hp  # The game's code may supply this.
  hitDamage: 2
  ownerEffects: [{propertyKey: attributes/mana, operation: dec, value: 2}]
