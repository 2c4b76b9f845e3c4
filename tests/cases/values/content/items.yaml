axe:
  name: Axe
  cost: 3,75
  isUsable: maybe
  handedness: twohandid
  tags: heavy, blunt
bow: {name: Bow, cost: 2,5, standardQuantity: 1.5}
cap:
  name: Cap
  cost: .inf
  glow: 1e999
  assayingValue: -1
  description:
dart:
  nmae: Dart
  cost: 1,000
  requirements.class: scout
  ar: 3
egg:
  name: Egg
  cost: 5gp
  isTwoHanded: true
  handedness: offhand
  onUse: {effects: [{id: heal, dice: 2d, duration: forever}, {id: heal, dice: 2d6+}, {maxValue: 2*STR}]}
fan: A fan
