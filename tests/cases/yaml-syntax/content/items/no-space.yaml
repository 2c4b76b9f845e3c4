dart:
  name: Dart
  cost:5
sling:
  name: Sling
