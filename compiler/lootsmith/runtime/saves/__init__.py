"""Saves a character as versioned JSON and loads it. Content is saved by id, so a save follows the game's updates."""

from .layout import SaveError
from .reading import Loaded, load
from .writing import dump

__all__ = ["Loaded", "SaveError", "dump", "load"]
