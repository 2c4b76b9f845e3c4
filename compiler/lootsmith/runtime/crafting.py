"""Makes items from their recipes, all or nothing."""

from typing import Any

from . import items, requirements
from ._data import entries
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError
from ._data.phrases import say
from ._items import stacks
from ._items.recipes import Recipe, recipe_of

__all__ = ["NotCraftableError", "craft", "lacking"]


class NotCraftableError(LootsmithError):
    """The item has no recipe."""


def lacking(character: Any, content: Catalog, item_id: str) -> list[str]:
    """Why the character cannot craft the item now, in words for a player. Empty if it can."""
    recipe = _recipe(content, item_id)
    skills = {skill: {"min": level} for skill, level in recipe.skills.items()}
    reasons = requirements.unmet(character, {"spells": {"has": recipe.spells}} | ({"skills": skills} if skills else {}))
    materials, tools = recipe.materials, recipe.tools
    for needed_id in materials | tools:
        quantity = materials.get(needed_id, 0) + tools.get(needed_id, 0)
        worn = sum(1 for item in stacks.worn(character).values() if item and item.get("id") == needed_id)
        held = stacks.count(character, needed_id) + min(worn, tools.get(needed_id, 0))  # A tool in hand counts.
        if held < quantity:
            name = content["items"].get(needed_id, {}).get("name", needed_id)
            reasons.append(say("{name} {held}, needs {quantity}", name=name, held=held, quantity=quantity))
    return reasons


def craft(character: Any, content: Catalog, item_id: str) -> Entry:
    """Spend the materials, put what they make in the inventory, and return it."""
    if reasons := lacking(character, content, item_id):
        raise requirements.RequirementsError(
            say("craft {name}", name=entries.title(content["items"][item_id])), reasons
        )
    recipe = _recipe(content, item_id)
    made = items.create(content, item_id, recipe.makes, identified=True)
    for material, quantity in recipe.materials.items():
        stacks.spend(character, material, quantity)
    stacks.add(character, made)
    return made


def _recipe(content: Catalog, item_id: str) -> Recipe:
    entry = entries.get(content, "items", item_id)
    recipe = recipe_of(entry)
    if recipe is None:
        raise NotCraftableError(say("{name} cannot be crafted.", name=entries.title(entry)))
    return recipe
