- id: lootsmith-check
  name: lootsmith check
  description: Checks the game's content. Give the content folder and any flags in args.
  entry: lootsmith check
  language: python
  pass_filenames: false
  always_run: true  # Deleting a file can break a reference too.
