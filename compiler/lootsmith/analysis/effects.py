"""Finds each place where a game with `[game]` uses an effect, with what the runtime makes of it there."""

from collections.abc import Iterator
from typing import NamedTuple

from ..base.model import Map, Steps
from ..project.compilation import Compilation, Compiled
from ..runtime._data.entries import Entry
from ..runtime._game.declarations import path_to
from ..runtime._game.definitions import definition_of
from ..runtime._game.holdings import is_passive, is_used_daily
from .content import ContentView
from .modifiers import PropertyUse


class EffectUse(NamedTuple):
    holder: Compiled
    path: Steps
    row: Map
    effect: Entry
    is_held: bool  # Whether it is on for as long as a creature has the item, feat or skill.


def effect_uses(game: Compilation) -> list[EffectUse]:
    """Those that name an effect which the game lacks are left out."""
    if game.project.game is None:
        return []
    content, uses = game.cached(ContentView), []
    for kind in ("items", "spells", "skills", "feats"):
        for entry in game.entries.get(kind, {}).values():
            for path, rows, is_held in _lists(entry):
                found = ((index, row, definition_of(row, content)) for index, row in enumerate(rows))
                uses += [
                    EffectUse(entry, (*path, index), row, effect, is_held) for index, row, effect in found if effect
                ]
    return uses


def attribute_uses(game: Compilation) -> list[tuple[Compiled, PropertyUse]]:
    """Each attribute that is named by its id for an effect to change, or for a cost to spend."""
    if game.project.game is None:
        return []
    rows: list[tuple[Compiled, Map, Steps]] = [
        (each, each.value, ()) for each in game.entries.get("effects", {}).values()
    ]
    rows += [(use.holder, use.row, use.path) for use in game.cached(effect_uses) if "id" not in use.row]
    named = [
        (entry, row["attribute"], row.at["attribute"], (*path, "attribute"))
        for entry, row, path in rows
        if "attribute" in row
    ]
    for entry in (entry for kind in ("skills", "spells") for entry in game.entries.get(kind, {}).values()):
        if isinstance(cost := entry.value.get("cost"), Map):
            named += [(entry, name, cost.at[name], ("cost", name)) for name in cost]
    return [(entry, PropertyUse(path_to(name), spot, path, is_written=True)) for entry, name, spot, path in named]


def _lists(entry: Compiled) -> Iterator[tuple[Steps, list[Map], bool]]:
    value = entry.value
    is_held = {"items": True, "spells": False, "skills": is_passive(value), "feats": not is_used_daily(value)}
    yield ("effects",), value.get("effects", []), is_held[entry.kind]
    if entry.kind == "items":
        yield ("onAttack",), value.get("onAttack", []), False
        yield ("onUse", "effects"), value.get("onUse", {}).get("effects", []), False
