"""Restores a game from its save, against today's content."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from .._core.changes import path_of
from .._core.lasting import Lasting
from .._data import entries
from .._data.frozen import freeze
from .._data.languages import in_language_of
from .._data.paths import is_number
from ..progression import ClassPath
from ..saves import layout, reading
from ..saves.renames import Renames
from ..skills.base import Cast
from . import spawning
from .active import Active, Tick
from .creature import Creature
from .declarations import path_to
from .definitions import definition_of
from .readiness import Named
from .save_layout import ACTIVE_FIELDS, GAME
from .skill_host import host_of, skill_of

if TYPE_CHECKING:
    from ..game import Game

_Record: TypeAlias = dict[str, Any]
_Restart: TypeAlias = tuple[int, Callable[[], None]]  # A timer's place in the order, and how to start it again.


def restore(game: Game, text: str | bytes) -> None:
    """Fill a new game from a save."""
    saved = layout.parse(text, GAME, "This is one character's save, for saves.load.", "character")
    with layout.reporting_damage():
        state = saved["game"]
        game.clock._now = state["time"]
        game._spawned, game.in_combat, game.data = state["spawned"], state.get("inCombat"), state["data"]
        _follow_declarations(game, state)
        opened = [(record, *_open_creature(game, record)) for record in saved["creatures"]]
        restarts = [each for record, creature, renames in opened for each in _timers(creature, record, renames)]
        for _, restart in sorted(restarts, key=lambda pair: pair[0]):
            restart()
        game.rng.setstate((3, tuple(state["dice"]), None))
        for record, creature, renames in opened:
            game.changes += [line for line in renames.in_words() if line not in game.changes]
            _follow_content(creature, record)


def _follow_declarations(game: Game, state: _Record) -> None:
    """Restore what the shops have sold, and say which shops and attributes are not as they were."""
    renames = Renames(game.content, {})
    for shop_id, sold in renames.keys("shops", state["sold"]).items():
        if shop_id in game.content.get("shops", {}):
            game.shop(shop_id)._take_off(renames.keys("items", sold))
    before = {renames.id("attributes", key) for key in state["attributes"]}
    now = {attribute.id for attribute in game._declared.attributes.values()}
    game.changes += renames.in_words()
    game.changes += [f"attributes/{key} is new." for key in sorted(now - before)]
    game.changes += [
        f"attributes/{key} is gone, and what was gained in it no longer counts." for key in sorted(before - now)
    ]


def _open_creature(game: Game, record: _Record) -> tuple[Creature, Renames]:
    content, kind = game.content, record["kind"]
    entry_id = entries.current_id(content, kind, record["entry"]) or record["entry"]
    opened = reading.open_character(record, content, content.get(kind, {}).get(entry_id, {}))
    renames = opened.renames
    creature = Creature(game, kind, entry_id, opened.character)
    game.creatures[creature.id] = creature
    game.changes += [f"{creature.id}: {change}" for change in opened.changes]
    if entry_id not in content.get(kind, {}):
        game.changes.append(f"{creature.id}: {kind}/{entry_id} is gone, and the creature stays as it was.")
    creature._is_looted = record["looted"]
    creature._sheet.gains = renames.keys("attributes", record["gains"])
    creature._experience, creature._busy_until = record["experience"], record["busyUntil"]
    creature._ready_at = renames.keys("items", record["readyAt"]["items"])
    creature._feats_used = renames.keys("feats", record["featsUsed"])
    ready_at = renames.keys("skills", record["readyAt"]["skills"])
    for skill_id, state in opened.skills.items():
        skill = skill_of(creature, skill_id)
        skill.uses, skill._ready_at = state["uses"], ready_at.get(skill_id, -math.inf)
    if opened.path:
        entry, state = opened.path
        with creature._sheet.paused():  # Its pools have to wait until its effects are back.
            path = spawning.put_on_path(creature, entry, state["level"], state["experience"])
        path._made, path._included, path.events = opened.level_changes, record["entryLevel"], game.events
        if path.level != state["level"]:
            game.changes.append(
                f"{creature.id}: Its class path has no level {state['level']}, so it is at {path.level} there."
            )
    return creature, renames


def _timers(creature: Creature, record: _Record, renames: Renames) -> Iterator[_Restart]:
    """Put the creature's effects and casts back, and give what starts their timers."""
    game = creature.game

    def restart(lasting: Lasting, timer: _Record) -> _Restart:
        return timer["order"], partial(game.events._timers.start, lasting, game.clock, timer["due"] - game.clock.time())

    for saved in record["active"]:
        fields: _Record = {name: saved.get(name) for name in ACTIVE_FIELDS} | {
            "changes": renames.changes(saved["changes"])
        }
        fields["effect"] = {key: value for key, value in saved["effect"].items() if value is not None}
        use = saved["use"] | ({"id": renames.id("effects", saved["use"]["id"])} if "id" in saved["use"] else {})
        fields |= {
            "use": freeze(use),
            "skill": renames.id("skills", fields["skill"]),
            "weapon": renames.id("items", fields["weapon"]),
        }
        fields["effect"] = in_language_of(definition_of(use, game.content), fields["effect"])
        active = Active(creature, **fields)
        if not active.holding and (current := definition_of(use, game.content)):
            # What has begun keeps its pace, and otherwise follows today's entry.
            active.effect = {**current, **{key: active.effect[key] for key in ("every",) if key in active.effect}}
        elif not active.holding and active.effect:
            game.changes.append(f"{creature.id}: effects/{active.id} is gone, and runs to its end.")
        creature._effects.all.append(active)
        if saved.get("timer"):
            yield restart(active, saved["timer"])
        if (tick := saved.get("tick")) and "every" in active.effect:
            active.tick = Tick(creature, active, tick["began"], tick["count"])
            yield restart(active.tick, tick["timer"])
    for saved in record["casts"]:
        if skill := creature._skills.get(renames.id("skills", saved["skill"])):
            groups = ([game.creatures[key] for key in saved[name] if key in game.creatures] for name in Named._fields)
            host_of(skill).named = Named(*groups)
            skill._cast = Cast(skill, game.creatures[saved["target"]] if saved.get("target") else None)
            game._casters[creature] = None
            yield restart(skill._cast, saved["timer"])


def _follow_content(creature: Creature, record: _Record) -> None:
    """Fill any pool that the content has gained, and start or end held effects to match it."""
    game, sheet = creature.game, creature._sheet
    creature._effects.recount()
    new = [pool for pool in game._declared.pools if not is_number(sheet.fields["attributes"].get(pool.id))]
    full = [pool for pool in new if spawning.start_pool(creature, pool)]
    sheet.follow_changes()
    sheet.changed_at, creature._was_down = record["changedAt"], creature.is_down
    for pool in full:
        spawning.fill(creature, pool)
    game.changes += [f"{creature.id}: It gained {pool.id}, at {creature.stat(pool.id)}." for pool in new]
    if creature.path:
        _drop_changes_to_what_is_gone(creature, creature.path)
        layout.check_changes([change for made in creature.path._made.values() for change in made], creature)
    for name in creature["attributes"]:
        creature.stat(name)  # So that damage to the save shows now, and not in play.


def _drop_changes_to_what_is_gone(creature: Creature, path: ClassPath) -> None:
    gone = {path_to(key) for key in creature._sheet.gains} - creature.game._declared.attributes.keys()
    path._made = {level: [each for each in made if path_of(each) not in gone] for level, made in path._made.items()}
