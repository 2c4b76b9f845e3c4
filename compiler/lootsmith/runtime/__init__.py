"""The game rules. Standard library and relative imports only: a build copies this folder beside the bundles."""

from . import (
    chance,
    clocks,
    crafting,
    creatures,
    dice,
    effects,
    events,
    game,
    inventory,
    items,
    messages,
    modifiers,
    progression,
    requirements,
    saves,
    shops,
    skills,
    spells,
    treasure,
)
from ._data.bundles import BundleError, Content, load
from ._data.entries import UnknownEntryError
from ._data.errors import LootsmithError
from ._data.paths import PathError
from .game import Game

__all__ = [
    "BundleError",
    "Content",
    "Game",
    "LootsmithError",
    "PathError",
    "UnknownEntryError",
    "chance",
    "clocks",
    "crafting",
    "creatures",
    "dice",
    "effects",
    "events",
    "game",
    "inventory",
    "items",
    "load",
    "messages",
    "modifiers",
    "progression",
    "requirements",
    "saves",
    "shops",
    "skills",
    "spells",
    "treasure",
]
