"""Works out which items a player can get: by buying, finding, starting with or crafting them."""

from typing import NamedTuple

from ..base.suggest import Speller
from ..project.compilation import Compilation
from .recipes import valid_recipes
from .references import has_effect
from .shops import currency_of, listings


class Supply(NamedTuple):
    """An item counts as obtainable if it would be but for a mistake that has a finding of its own."""

    obtainable: set[str]
    lacking: dict[str, set[str]]  # For each other item that has a recipe, the parts of it that nobody can get.


def supply(game: Compilation) -> Supply | None:
    """None for a game that says nothing about where items come from."""
    if not (game.entries.get("shops") or game.entries.get("treasures") or game.project.currency):
        return None
    items = game.entries.get("items", {})
    obtainable = _obtainable_without_crafting(game) | {
        item.id for item in items.values() if item.had_invalid("crafting")
    }
    lacking: dict[str, set[str]] = {}
    users: dict[str, list[str]] = {}
    for item, recipe in game.cached(valid_recipes).recipes.items():
        if item not in obtainable:
            lacking[item] = {part.id for part in recipe.parts if part.id in items and part.id not in obtainable}
            for part in lacking[item]:
                users.setdefault(part, []).append(item)
    ready = [item for item, parts in lacking.items() if not parts]
    for item in ready:
        obtainable.add(item)
        for user in users.get(item, ()):
            lacking[user].remove(item)
            if not lacking[user]:
                ready.append(user)
    return Supply(obtainable, lacking)


def _obtainable_without_crafting(game: Compilation) -> set[str]:
    """What is sold, dropped or carried, or would be but for a missing price or a misspelt id."""
    items = game.entries.get("items", {})
    given = {
        reference.target
        for entry in game.finished()
        for reference in entry.references
        if reference.link.source and "items" in reference.link.kinds and has_effect(game, entry, reference)
    }
    for stock in game.cached(listings).values():
        given.update(key for key, listing in stock.items() if listing.each is None and listing.is_in_stock)
    if unknown := given - items.keys():
        speller, renamed = Speller(items), game.former_ids().get("items", {})
        given.update(filter(None, [renamed.get(target) or speller.nearest(target) for target in unknown]))
    return given | set(filter(None, [currency_of(game)]))
