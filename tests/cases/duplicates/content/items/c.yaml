axe: {name: Another Axe}
Bow: {name: Bow}
dart:
  name: Dart
  description: One
  description: Two
