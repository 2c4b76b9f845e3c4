"""The first stage: files in, typed entries with positions out."""
