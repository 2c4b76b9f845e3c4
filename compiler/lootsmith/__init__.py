"""Lootsmith, a content compiler for games."""
