"""The commands, one to a module. A module defines a `click` command with the same name as itself.

`lootsmith --help` imports all of them, so each imports the compiler only inside its function.
"""
