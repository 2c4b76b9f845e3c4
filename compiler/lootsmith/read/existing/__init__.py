"""Reads a game's existing data as it is: the files of a [[sources]] table that has `records`."""
