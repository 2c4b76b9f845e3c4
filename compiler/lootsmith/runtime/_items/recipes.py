"""What an item's `crafting` means: whether it can be crafted, from what, and what it teaches as a scroll."""

from collections.abc import Sequence
from typing import NamedTuple

from .._data.entries import Entry
from .stacks import quantity_of


class Part(NamedTuple):
    id: str
    quantity: int
    is_tool: bool  # A tool is needed and kept. Any other part is used up.


class Recipe(NamedTuple):
    makes: int
    parts: list[Part]
    skills: dict[str, float]  # The least level of each.
    spells: Sequence[str]

    @property
    def materials(self) -> dict[str, int]:
        return {part.id: part.quantity for part in self.parts if not part.is_tool}

    @property
    def tools(self) -> dict[str, int]:
        return {part.id: part.quantity for part in self.parts if part.is_tool}


def is_craftable(item: Entry) -> bool:
    crafting = item.get("crafting")
    return bool(crafting and crafting.get("isCraftable", True))


def recipe_of(item: Entry) -> Recipe | None:
    """None for an item that cannot be crafted. Rows for one part add up."""
    if not is_craftable(item):
        return None
    crafting = item["crafting"]
    parts: dict[tuple[str, bool], Part] = {}
    for row in crafting.get("itemsRequired", ()):
        if "id" in row and (quantity := quantity_of(row)) > 0:
            key = row["id"], not row.get("usedUp")
            parts[key] = Part(key[0], quantity + (parts[key].quantity if key in parts else 0), key[1])
    skills = {skill: level for skill, level in crafting.get("skills", {}).items() if level > 0}
    return Recipe(crafting.get("quantityCreated", 1), [*parts.values()], skills, crafting.get("spellsRequired", []))


def spells_taught(item: Entry) -> Sequence[str]:
    """A scroll teaches the spells that its recipe requires. Any other item teaches none."""
    is_scroll = "scroll" in (item.get("type", "scroll"), *item.get("tags", ()))
    return item.get("crafting", {}).get("spellsRequired", ()) if is_scroll else ()
