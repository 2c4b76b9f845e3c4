"""Works out which items a player can get: by buying, finding, starting with or crafting them."""

from typing import NamedTuple

from ..base.suggest import Speller
from ..project.compilation import Compilation
from .recipes import sound_recipes
from .references import is_played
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
    had = _given(game) | {item.id for item in items.values() if item.lost("crafting")}
    lacking: dict[str, set[str]] = {}
    users: dict[str, list[str]] = {}
    for item, recipe in game.once(sound_recipes).recipes.items():
        if item not in had:
            lacking[item] = {part.id for part in recipe.parts if part.id in items and part.id not in had}
            for part in lacking[item]:
                users.setdefault(part, []).append(item)
    ready = [item for item, parts in lacking.items() if not parts]
    for item in ready:
        had.add(item)
        for user in users.get(item, ()):
            lacking[user].remove(item)
            if not lacking[user]:
                ready.append(user)
    return Supply(had, lacking)


def _given(game: Compilation) -> set[str]:
    """What is sold, dropped or carried, or would be but for a missing price or a misspelt id."""
    items = game.entries.get("items", {})
    given = {
        reference.target
        for entry in game.finished()
        for reference in entry.references
        if reference.link.source and "items" in reference.link.kinds and is_played(game, entry, reference)
    }
    for stock in game.once(listings).values():
        given.update(key for key, listing in stock.items() if listing.each is None and listing.is_in_stock)
    if unknown := given - items.keys():
        speller, renamed = Speller(items), game.former_ids().get("items", {})
        given.update(filter(None, [renamed.get(target) or speller.nearest(target) for target in unknown]))
    return given | set(filter(None, [currency_of(game)]))
