"""The checks on flattened entries. `entry` lists those that judge one entry, and `game` those that need them all."""
