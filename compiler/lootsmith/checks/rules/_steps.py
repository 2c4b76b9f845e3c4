"""Words for the steps of a money loop or a material loop."""

from collections.abc import Iterable

from ...analysis.loops.costs import LONGEST_PLAN
from ...analysis.recipes import valid_recipes
from ...base.findings import Note, at_key
from ...base.names import upper_first
from ...base.wording import count, listing, quote
from ...project.compilation import Compilation


def amount(number: int, item: str) -> str:
    return f"{number:,} {quote(item)}"


def amounts(pairs: Iterable[tuple[str, int]]) -> str:
    parts = [amount(number, item) for item, number in pairs]
    more = len(parts) - LONGEST_PLAN
    return listing([*parts[:LONGEST_PLAN], count(more, "other item")] if more > 0 else parts, "and")


def sentence(steps: list[str]) -> str:
    """The steps in order, without a full stop."""
    return upper_first(", then ".join(steps))


def recipe_note(game: Compilation, item: str) -> Note:
    recipe = game.cached(valid_recipes).recipes[item]
    used = amounts(recipe.materials.items()) if recipe.materials else "nothing that is used up"
    place = at_key(game.entries["items"][item].value.at["crafting"])
    return Note(place, f"This makes {amount(recipe.makes, item)} from {used}.")
