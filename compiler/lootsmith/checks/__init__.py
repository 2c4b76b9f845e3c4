"""The checks on flattened entries. `entry` validates one entry, and `rules/` has a file for each rule."""
