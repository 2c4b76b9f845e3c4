"""A project's settings, and the compiled game."""
