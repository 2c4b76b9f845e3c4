"""`python -m lootsmith`."""

from .cli import main

main()
