"""A project's own JSON Schemas: checking each file, resolving its references, and joining it to its kind's schema."""
