ambush: {monsters: [bandit, {id: ghost, minQuantity: 0}]}
tomb: {monsters: [lich]}
picnic: {monsters: [bandit]}
