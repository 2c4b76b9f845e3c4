"""Generates the bundles, their schemas, the copy of the runtime and typed definitions from a compiled game."""
