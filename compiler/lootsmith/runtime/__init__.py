"""The game rules. Standard library and relative imports only: a build copies this folder beside the bundles."""

from . import (
    chance,
    clocks,
    crafting,
    creatures,
    dice,
    effects,
    events,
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
from .bundles import BundleError, Content
from .entries import UnknownEntryError
from .errors import LootsmithError
from .loading import load
from .paths import PathError

__all__ = [
    "BundleError",
    "Content",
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
