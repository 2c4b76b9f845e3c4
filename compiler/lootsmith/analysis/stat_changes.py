"""Finds all that changes each attribute or skill: modifiers, attacks, effects, and what uses those effects."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..base.model import Steps
from ..project.compilation import Compilation, Compiled
from ..runtime._data.entries import Entry
from ..runtime._game.declarations import path_to
from ..runtime._game.definitions import HEALTH_TYPES, stat_of, type_of
from .effects import EFFECT_HOLDERS, effect_lists, flat_rows
from .modifiers import KINDS, is_modifier_list, modifiers_of


class Change(NamedTuple):
    holder: Compiled
    path: Steps
    modifier: Entry | None = None
    row: Entry | None = None  # The use of an effect, or a bare bonus, if that is what makes the change.


def stat_changes(game: Compilation) -> dict[str, list[Change]]:
    """By property path. For health, a weapon is stood for by its effects, or every weapon would be listed."""
    found: dict[str, list[Change]] = defaultdict(list)
    by_effect: dict[str, dict[str, None]] = defaultdict(dict)
    health = path_to(game.project.game["health"]) if game.project.game else ""
    for entry in (entry for kind in KINDS for entry in game.entries.get(kind, {}).values()):
        for stat, change in _own_changes(game, entry, health):
            found[stat].append(change)
            if entry.kind == "effects":
                by_effect[entry.id][stat] = None
    for entry in (entry for kind in EFFECT_HOLDERS for entry in game.entries.get(kind, {}).values()):
        for path, rows, _ in effect_lists(entry, game.project):
            for row in flat_rows(rows):
                bare = [path_to(row["attribute"])] if isinstance(row.get("attribute"), str) else []
                for stat in by_effect.get(row["id"], ()) if "id" in row else bare:
                    if (stat, path) != (health, ("onAttack",)):
                        found[stat].append(Change(entry, path, row=row))
    for kind in (kind for kind in game.entries if kind not in KINDS):
        for stat, change in _changes_in_own_fields(game, kind):
            found[stat].append(change)
    return found


def _changes_in_own_fields(game: Compilation, kind: str) -> Iterator[tuple[str, Change]]:
    """The modifiers in those fields to which a project's schema gives Lootsmith's schema for them."""
    keys = [key for key, shape in game.project.kind(kind).shape.fields.items() if is_modifier_list(shape)]
    for entry, key in product(game.entries[kind].values(), keys):
        rows = entry.value.get(key)
        for index, row in enumerate(rows if isinstance(rows, list) else ()):
            if isinstance(row, dict) and "propertyKey" in row:
                yield row["propertyKey"], Change(entry, (key, index), row)


def _own_changes(game: Compilation, entry: Compiled, health: str) -> Iterator[tuple[str, Change]]:
    value = entry.value
    if entry.kind == "skills" and "affectedProperty" in value:
        yield value["affectedProperty"], Change(entry, ("affectedProperty",))
    if entry.kind == "effects":
        if stat := stat_of(value, health if type_of(value) in HEALTH_TYPES else ""):
            yield stat, Change(entry, ())
        if health and value.get("revives"):
            yield health, Change(entry, ("revives",))
    start = starting_level(value) if entry.kind == "classPaths" else None
    for fields, path, levels in modifiers_of(entry, game.project):
        if "propertyKey" in fields and levels[0] != start:
            yield fields["propertyKey"], Change(entry, path, fields)


def starting_level(class_path: Entry) -> int | None:
    """Nobody levels up to it, so its modifiers are never gained."""
    return min((level["level"] for level in class_path.get("levels", ()) if "level" in level), default=None)
