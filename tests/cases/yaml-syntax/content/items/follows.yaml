# Its parent and its material are in files that cannot be read, so nothing is said of them.
sabre:
  proto: "@sword"
  crafting: {itemsRequired: [{id: club}]}
