club:
  name: Club
  description: Note: heavy
