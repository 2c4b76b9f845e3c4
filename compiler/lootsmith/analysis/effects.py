"""Finds each place where a game with `[game]` uses an effect, with what the runtime makes of it there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..base.model import Map, Steps
from ..project.compilation import Compilation, Compiled
from ..project.settings import Project
from ..runtime._data.entries import Entry
from ..runtime._data.paths import is_number
from ..runtime._game.declarations import path_to
from ..runtime._game.definitions import definition_of
from ..runtime._game.holdings import is_passive, is_used_daily
from ..schema.shape import Shape
from .content import ContentView
from .modifiers import PropertyUse

EFFECT_HOLDERS = ("items", "spells", "skills", "feats")
_ROW_FIELDS = frozenset({"id", "percent", "savingThrows", "toHit", "uses", "canBeResisted"})


class EffectUse(NamedTuple):
    holder: Compiled
    path: Steps
    row: Map
    effect: Entry
    is_held: bool  # Whether it is on for as long as a creature has the item, feat or skill.


def is_effect_row(shape: Shape) -> bool:
    """By the schema and not by names, which a game may use for fields of its own."""
    return shape.fields.keys() >= _ROW_FIELDS


def is_effect_list(shape: Shape) -> bool:
    return shape.members is not None and is_effect_row(shape.members)


def effect_uses(game: Compilation) -> list[EffectUse]:
    """Those that name an effect which the game lacks are left out."""
    if game.project.game is None:
        return []
    content, uses = game.cached(ContentView), []
    for kind in EFFECT_HOLDERS:
        for entry in game.entries.get(kind, {}).values():
            for path, rows, is_held in effect_lists(entry, game.project):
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


def flat_rows(rows: Iterable[Entry]) -> Iterator[Entry]:
    """The rows of a list of effects. One that only lists attributes, each with an id, gives a bare bonus for each."""
    for row in rows:
        listed = row.get("attribute") if len(row) == 1 else None
        if isinstance(listed, list) and listed and all(map(_is_plain_bonus, listed)):
            yield from ({"attribute" if key == "id" else key: each[key] for key in each} for each in listed)
        else:
            yield row


def _is_plain_bonus(record: object) -> bool:
    """No schema has checked it."""
    return (
        isinstance(record, dict)
        and record.keys() <= {"id", "value", "duration"}
        and isinstance(record.get("id"), str)
        and is_number(record.get("value"))
        and str(record.get("duration", "permanent")).lower() == "permanent"
    )


def effect_lists(entry: Compiled, project: Project) -> Iterator[tuple[Steps, list[Map], bool]]:
    """Each with its path, and whether its effects are held."""
    value = entry.value
    if entry.kind == "skills" and project.game is None:
        return
    is_held = {"items": True, "spells": False, "skills": is_passive(value), "feats": not is_used_daily(value)}
    yield ("effects",), value.get("effects", []), is_held[entry.kind]
    if entry.kind == "items":
        yield ("onAttack",), value.get("onAttack", []), False
        yield ("onUse", "effects"), value.get("onUse", {}).get("effects", []), False
