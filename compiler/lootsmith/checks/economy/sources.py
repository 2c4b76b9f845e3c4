"""Finds the items that no player can get."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...base import codes
from ...base.findings import Finding, at_key, fault
from ...base.suggest import Speller
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled, Reference
from ...runtime import crafting
from .recipes import Recipes


class Supply(NamedTuple):
    obtainable: set[str]
    lacking: dict[str, set[str]]  # For each other item that has a recipe, the parts of it that nobody can get.


def supply(game: Compilation, recipes: Recipes) -> Supply | None:
    """None for a game that says nothing about where items come from."""
    if not (game.entries.get("shops") or game.entries.get("treasures") or game.project.currency):
        return None
    items = game.entries.get("items", {})
    had = _given(game) | {item.id for item in items.values() if item.lost("crafting")}
    lacking: dict[str, set[str]] = {}
    users: dict[str, list[str]] = {}
    for item, recipe in recipes.by_id.items():
        if item not in had:
            needs = {*recipe.uses, *crafting.needed(recipe.item.value["crafting"], used_up=False)}
            lacking[item] = {part for part in needs if part in items and part not in had}  # A typo is reported already.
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


def unobtainable(game: Compilation, found: Supply) -> Iterator[Finding]:
    if not game.is_whole or not (game.entries.get("shops") or game.entries.get("treasures")):
        return
    for entry in game.entries.get("items", {}).values():
        if entry.id not in found.obtainable:
            message, hint = _why(entry.id, found.lacking.get(entry.id, set()))
            yield fault(codes.UNOBTAINABLE, at_key(entry.spot), message, hint, entry=("items", entry.id))


def _given(game: Compilation) -> set[str]:
    """What is sold, dropped or carried, or would be but for a typo that is reported already."""
    items = game.entries.get("items", {})
    given = {
        reference.target
        for entry in game.finished()
        for reference in entry.references
        if reference.link.source and "items" in reference.link.kinds and not _is_never(entry, reference)
    }
    if unknown := given - items.keys():
        speller, renamed = Speller(items), game.former_ids().get("items", {})
        given.update(filter(None, [renamed.get(target) or speller.nearest(target) for target in unknown]))
    return given | {currency.text for currency in [game.project.currency] if currency}


def _is_never(entry: Compiled, reference: Reference) -> bool:
    """Whether the record that holds the reference has a quantity or a chance of 0, or is never drawn."""
    if entry.kind == "treasures" and reference.path[0] == "entries" and entry.value.get("rolls") == 0:
        return True
    holder: Any = entry.value
    for step in reference.path[:-1]:
        holder = holder[step] if isinstance(step, int) else holder.get(step, {})
    return isinstance(holder, dict) and 0 in (holder.get(name) for name in ("quantity", "percent", "maxQuantity"))


def _why(item: str, lacking: set[str]) -> tuple[str, str]:
    message = "No player can get this item: nothing sells, drops or carries it"
    hint = "Add it to a shop, a treasure or a character. If the game's own code gives it, waive this in lootsmith.toml."
    if item in lacking:
        return f"{message}, and its recipe needs the item itself.", hint
    if lacking:
        part = quote(min(lacking))
        return f"{message}, and its recipe needs {part}, which nobody can get.", f"Give players a way to get {part}."
    return f"{message}, and it has no recipe.", hint
