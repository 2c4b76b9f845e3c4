"""Makes a creature from its entry: its belongings, the levels that it gains, and last its pools."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from .. import creatures
from .._core import levels
from .._data import entries
from .._data.entries import Entry
from .._data.paths import is_number
from ..events import Events
from ..progression import ClassPath
from .creature import Creature
from .declarations import Attribute

if TYPE_CHECKING:
    from ..game import Game

CREATURE_KINDS = ("characters", "monsters")


def find_entry(game: Game, name: str) -> tuple[str, str]:
    """The kind and id. A name that both kinds have is the character, unless it is written `monsters/ID`."""
    prefix, _, rest = name.partition("/")
    if prefix in CREATURE_KINDS and rest in game.content.get(prefix, {}):
        return prefix, rest
    kind = next((kind for kind in CREATURE_KINDS if name in game.content.get(kind, {})), None)
    if kind is None:
        raise entries.UnknownEntryError(" or ".join(CREATURE_KINDS), name)
    return kind, name


def new_fields(game: Game, entry: Entry, id: str) -> dict[str, Any]:
    fields = creatures.create(entry, game.content, id=id)
    fields["events_prefix"] = id  # Whatever a skill's `ownerIdProperty` says.
    fields["data"] = fields["data"] if isinstance(fields.get("data"), dict) else {}
    return fields


def spawn(game: Game, kind: str, entry_id: str, id: str, level: int | None) -> Creature:
    fields = new_fields(game, game.content[kind][entry_id], id)
    creature = Creature(game, kind, entry_id, fields)
    worn, fields["equipped"] = fields["equipped"], {}
    full = [pool for pool in game._declared.pools if start_pool(creature, pool)]
    with creature._sheet.changing(announce=False):
        fields["equipped"] = worn
        _gain_levels(creature, fields["level"] if level is None else level)
    with creature._sheet.changing(announce=False):
        for pool in full:
            fill(creature, pool)
    creature._was_down = creature.is_down
    return creature


def start_pool(creature: Creature, pool: Attribute) -> bool:
    """Give a pool a value if it has none. True if it is to be filled, which it is unless it was given less."""
    sheet = creature._sheet
    stored = sheet.fields["attributes"]
    is_given = is_number(stored.get(pool.id)) or is_number(pool.default) or pool.formula is not None
    if not is_number(stored.get(pool.id)):
        stored.pop(pool.id, None)
        stored[pool.id] = value if is_number(value := sheet.base(pool.path)) else 0
    with sheet.bare():
        most = sheet.limits(pool)[1]
    return most < math.inf and (not is_given or stored[pool.id] >= most)


def fill(creature: Creature, pool: Attribute) -> None:
    creature._sheet.set_base(pool.path, creature._sheet.limits(pool)[1])


def put_on_path(creature: Creature, entry: Entry, level: int, experience: float | None) -> ClassPath:
    """At the highest of the path's levels that is not above this one. It gains nothing, and keeps its own level."""
    game, own_level = creature.game, creature.level
    reached = levels.nearest(entry, level)
    start = reached["requiredExperience"] if experience is None else experience
    # Until it is in the game, nobody should hear of the levels that it starts with.
    variables = entries.variables(game.content)
    path = game.path_type(entry, creature, reached["level"], start, rng=game.rng, events=Events(), variables=variables)
    creature.path, creature._sheet.fields["level"] = path, own_level
    return path


def _gain_levels(creature: Creature, level: int) -> None:
    """An entry's values are those at its own level, so only higher ones are gained."""
    game = creature.game
    if entry := game.content.get("classPaths", {}).get(creature.get("class")):
        put_on_path(creature, entry, min(level, creature.level), None)
    if path := creature.path:
        path._included = creature.level
        while (higher := path._neighbour(1)) is not None and higher <= level and path.level_up():
            path.experience = path._threshold(higher)
        path.events = game.events
    creature._sheet.fields["level"] = level
