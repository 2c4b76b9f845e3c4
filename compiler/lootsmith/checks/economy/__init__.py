"""The checks on what can be bought, crafted and sold: loops that make something from nothing, and items nobody gets."""

from collections.abc import Iterator

from ...base.findings import Finding
from ...project.compilation import Compilation
from .materials import material_loops
from .money import money_loops
from .recipes import Recipes
from .sources import supply, unobtainable


def check_economy(game: Compilation) -> Iterator[Finding]:
    recipes = Recipes(game)
    yield from material_loops(recipes)
    if found := supply(game, recipes):
        yield from money_loops(game, recipes, found.obtainable)
        yield from unobtainable(game, found)
