"""`$calc`: formulas that are worked out in each finished entry, from its own fields and the project's constants."""
