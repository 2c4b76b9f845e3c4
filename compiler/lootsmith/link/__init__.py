"""The second stage: resolves ids and parents, and flattens each entry with what it inherits."""
