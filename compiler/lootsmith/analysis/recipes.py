"""A game's recipes as a graph."""

from collections.abc import Mapping
from functools import cached_property

from ..project.compilation import Compilation
from ..runtime._items.recipes import Recipe, recipe_of
from .graphs import is_circle, ordered_groups


class RecipeGraph:
    """Each mapping is by the id of the item that is crafted."""

    def __init__(self, recipes: Mapping[str, Recipe]) -> None:
        self.recipes = recipes
        self.materials = {key: recipe.materials for key, recipe in self.recipes.items()}

    @cached_property
    def groups(self) -> list[list[str]]:
        """The crafted items, materials first, with those that are made from each other in one group."""
        return ordered_groups(self.materials)

    @cached_property
    def has_circles(self) -> bool:
        return any(map(self.is_circle, self.groups))

    def is_circle(self, group: list[str]) -> bool:
        return is_circle(group, self.materials)


def item_recipes(game: Compilation) -> dict[str, Recipe]:
    """The recipe of each item that can be crafted, by its id."""
    items = game.entries.get("items", {})
    return {key: recipe for key, item in items.items() if (recipe := recipe_of(item.value))}


def has_crafted_parts(game: Compilation) -> bool:
    """False where no item refers to one with a `crafting` field, which is far quicker to see than reading recipes."""
    items = game.entries.get("items", {})
    crafted = {key for key, item in items.items() if "crafting" in item.value}
    return any(reference.target in crafted for item in items.values() for reference in item.references)


def valid_recipes(game: Compilation) -> RecipeGraph:
    """The recipes that had no invalid value. With a rejected quantity left out, a recipe could look like a loop."""
    items, recipes = game.entries.get("items", {}), game.cached(item_recipes)
    return RecipeGraph({key: recipe for key, recipe in recipes.items() if not items[key].had_invalid("crafting")})
