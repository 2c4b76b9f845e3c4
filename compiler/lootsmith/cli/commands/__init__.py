"""The commands, one to a module. A module defines a `click` command with the same name as itself.

All of them are imported at start-up, so each imports the compiler only inside its function.
"""
