"""The middle stage: entries as written in, flattened entries out."""
