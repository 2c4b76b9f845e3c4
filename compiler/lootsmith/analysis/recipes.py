"""A game's recipes as a graph."""

from collections.abc import Iterable
from functools import cached_property

from ..project.compilation import Compilation, Compiled
from ..runtime._items.recipes import Recipe, recipe_of
from .graphs import is_circle, ordered_groups


class RecipeGraph:
    """Each mapping is by the id of the item that is crafted."""

    def __init__(self, items: Iterable[Compiled]) -> None:
        self.recipes: dict[str, Recipe] = {item.id: recipe for item in items if (recipe := recipe_of(item.value))}
        self.materials = {key: recipe.materials for key, recipe in self.recipes.items()}

    @cached_property
    def groups(self) -> list[list[str]]:
        """The crafted items, materials first, with those that are made from each other in one group."""
        return ordered_groups(self.materials)

    def is_circle(self, group: list[str]) -> bool:
        return is_circle(group, self.materials)


def valid_recipes(game: Compilation) -> RecipeGraph:
    """The recipes that had no invalid value. With a rejected quantity left out, a recipe could look like a loop."""
    return RecipeGraph(item for item in game.entries.get("items", {}).values() if not item.had_invalid("crafting"))
