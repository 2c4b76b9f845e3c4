"""Makes items from their recipes, all or nothing."""

from typing import Any

from . import items, requirements
from ._data import entries
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError
from ._items import stacks

__all__ = ["NotCraftableError", "craft", "lacking"]


class NotCraftableError(LootsmithError):
    """The item has no recipe."""


def lacking(character: Any, content: Catalog, item_id: str) -> list[str]:
    """Why the character cannot craft the item now, in words for a player. Empty if it can."""
    recipe = _recipe(content, item_id)
    needs: dict[str, Any] = {"spells": {"has": recipe.get("spellsRequired", [])}}
    if skills := {skill: {"min": level} for skill, level in recipe.get("skills", {}).items() if level > 0}:
        needs["skills"] = skills
    reasons = requirements.unmet(character, needs)
    materials, tools = needed(recipe, used_up=True), needed(recipe, used_up=False)
    for needed_id in materials | tools:
        quantity = materials.get(needed_id, 0) + tools.get(needed_id, 0)
        worn = sum(1 for item in stacks.worn(character).values() if item and item.get("id") == needed_id)
        held = stacks.count(character, needed_id) + min(worn, tools.get(needed_id, 0))  # A tool in hand counts.
        if held < quantity:
            name = content["items"].get(needed_id, {}).get("name", needed_id)
            reasons.append(f"{name} {held}, needs {quantity}")
    return reasons


def craft(character: Any, content: Catalog, item_id: str) -> Entry:
    """Spend the materials, put what they make in the inventory, and return it."""
    if reasons := lacking(character, content, item_id):
        raise requirements.RequirementsError(f"craft {entries.title(content['items'][item_id])}", reasons)
    recipe = _recipe(content, item_id)
    made = items.create(content, item_id, recipe.get("quantityCreated", 1), identified=True)
    for material, quantity in needed(recipe, used_up=True).items():
        stacks.spend(character, material, quantity)
    stacks.add(character, made)
    return made


def _recipe(content: Catalog, item_id: str) -> Entry:
    entry = entries.get(content, "items", item_id)
    recipe = recipe_of(entry)
    if recipe is None:
        raise NotCraftableError(f"{entries.title(entry)} cannot be crafted.")
    return recipe


def recipe_of(item: Entry) -> Entry | None:
    recipe: Entry | None = item.get("crafting")
    return recipe if recipe and recipe.get("isCraftable", True) else None


def needed(recipe: Entry, *, used_up: bool) -> dict[str, int]:
    """How many of each material, or of each tool."""
    totals: dict[str, int] = {}
    for part in recipe.get("itemsRequired", ()):
        if "id" in part and part.get("usedUp", False) == used_up and (quantity := stacks.quantity_of(part)) > 0:
            totals[part["id"]] = totals.get(part["id"], 0) + quantity
    return totals
