"""Finds the references that have no effect in the game, such as those in the recipe of an uncraftable item."""

from typing import Any

from ..base.model import Steps
from ..project.compilation import Compilation, Compiled, Reference
from ..runtime._items.recipes import spells_taught
from ..runtime._items.stacks import quantity_range
from ..runtime._items.uses import use_of
from ..runtime.chance import percent_of
from .drops import can_drop, treasure_tables
from .recipes import item_recipes
from .shops import listings


def has_effect(game: Compilation, holder: Compiled, reference: Reference) -> bool:
    """Whether the runtime would ever act on the reference."""
    path = reference.path
    match holder.kind, path[0]:
        case "shops", "stock" if is_row_id(path):
            listing = game.cached(listings)[holder][reference.target]
            return listing.row.place == path[1] and listing.can_be_bought
        case "treasures", "always" | "entries" as section:
            return can_drop(game.cached(treasure_tables)[holder.id], section, int(path[1]))
        case "items", "attributes" | "skills" as section if len(path) == 2:
            return bool(holder.value[section][path[1]])
        case "items", "onUse":
            return use_of(holder.value) is not None
        case "items", "crafting" if path[1] == "spellsRequired" and spells_taught(holder.value):
            return True
        case "items", "crafting":
            recipe = game.cached(item_recipes).get(holder.id)
            return recipe is not None and (path[1] != "skills" or reference.target in recipe.skills)
    return not (reference.link.source and _gives_none(holder, reference))


def is_row_id(path: Steps) -> bool:
    """Whether a path ends at the id of a row in a list, and not at a field that a project's schema adds to the row."""
    for depth, step in enumerate(path, 1):
        if isinstance(step, int):
            return path[depth:] in ((), ("id",))
    return False


def _gives_none(holder: Compiled, reference: Reference) -> bool:
    """Whether the record that holds the reference has a chance of 0, or a quantity that is never more than 0."""
    record: Any = holder.value
    for step in reference.path[:-1]:
        record = record[step] if isinstance(step, int) else record.get(step, {})
    return isinstance(record, dict) and 0 in (percent_of(record), quantity_range(record)[1])
