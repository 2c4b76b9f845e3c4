"""Private: the rules of items, recipes, shops and treasure."""
