"""Saves a whole game as JSON and restores it. Each creature is a character's save, with what a game adds to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from .._core.lasting import Lasting
from .._data import entries
from .._data.frozen import freeze
from .._data.paths import is_number
from ..clocks import Call
from ..saves import layout, reading, writing
from ..saves.layout import CHANGE, CHARACTER, is_count, is_seconds
from ..saves.renames import Renames
from ..skills.base import Cast
from . import spawning
from .active import Active, Tick
from .creature import Creature
from .definitions import definition_of
from .readiness import Named
from .skill_host import host_of, skill_of

if TYPE_CHECKING:
    from ..game import Game

_Record: TypeAlias = dict[str, Any]
_Restart: TypeAlias = tuple[int, Callable[[], None]]  # A timer's place in the order, and how to start it again.

_ACTIVE_FIELDS = (
    "use",
    "effect",
    "changes",
    "amount",
    "user",
    "given",
    "saved",
    "source",
    "holding",
    "weapon",
    "skill",
)
_TIMER = {"due": is_seconds, "order": is_count}
_ACTIVE = {
    "use": {"id?": str},
    "effect": {"every?": lambda value: is_seconds(value) and value >= 0.001, "maxStacks?": is_count, "blocks?": [str]},
    "changes": [{"modifier": CHANGE["modifier"], "value": object}],
    "given": {"*": is_number},
    "saved": bool,
    "amount?": is_number,
    **dict.fromkeys(("user?", "source?", "holding?", "weapon?", "skill?"), str),
    "timer?": _TIMER,
    "tick?": {"began": is_seconds, "count": is_count, "timer": _TIMER},
}
_CREATURE = {
    **CHARACTER,
    "character": {
        **{"id": str, "level": is_count, "money": is_number, "data": dict, "feats": [str], "spells": [str]},
        **{"attributes": {"*": lambda value: isinstance(value, int | float | str)}, "skills": {"*": is_number}},
    },
    "kind": lambda value: value in spawning.CREATURE_KINDS,
    "entry": str,
    "gains": {"*": is_number},
    "experience": is_number,
    "changedAt": is_seconds,
    "busyUntil": is_seconds,
    "readyAt": {"items": {"*": is_seconds}, "skills": {"*": is_number}},
    "featsUsed": {"*": is_count},
    "active": [_ACTIVE],
    "casts": [{"skill": str, "target?": str, "targets": [str], "allies": [str], "timer": _TIMER}],
}
_GAME = {
    "game": {
        "time": is_seconds,
        "dice": [is_count],
        "spawned": is_count,
        "inCombat?": bool,
        "data": dict,
        "sold": {"*": {"*": int}},
        "looted": [str],
    },
    "creatures": [_CREATURE],
}


def save(game: Game) -> str:
    pending = sorted(call.number for call in game.clock._queue if call.number in game.clock._callbacks)
    places = {number: place for place, number in enumerate(pending)}

    def timer(lasting: Lasting) -> _Record:
        call = cast(Call, lasting._call)
        return {"due": call.due, "order": places[call.number]}

    state = {
        "time": game.clock.time(),
        "dice": game.rng.getstate()[1],
        "spawned": game._spawned,
        "inCombat": game.in_combat,
        "data": game.data,
        "sold": {key: sold for key, shop in sorted(game._shops.items()) if (sold := shop._sold())},
        "looted": sorted(game._looted),
    }
    return writing.to_json({"game": state, "creatures": [_creature(each, timer) for each in game.creatures.values()]})


def _creature(creature: Creature, timer: Callable[[Lasting], _Record]) -> _Record:
    sheet, now = creature._sheet, creature.game.clock.time()
    used = {key: skill for key, skill in sorted(creature._skills.items()) if math.isfinite(skill._ready_at)}

    def active(each: Active) -> _Record:
        tick = each.tick and {"began": each.tick.began, "count": each.tick.count, "timer": timer(each.tick)}
        fields = {name: getattr(each, name) for name in _ACTIVE_FIELDS}
        return fields | {"timer": timer(each) if each.is_timed else None, "tick": tick}

    def casting(each: Cast) -> _Record:
        targets, allies = ([one.id for one in group] for group in host_of(each.skill).named)
        target = each.target and each.target.id
        return {"skill": each.skill.id, "target": target, "targets": targets, "allies": allies, "timer": timer(each)}

    return writing.character_record(sheet.fields, creature.game.content, creature.path, used.values()) | {
        "kind": creature.kind,
        "entry": creature.entry_id,
        "gains": sheet.gains,
        "experience": creature._experience,
        "changedAt": sheet.changed_at,
        "busyUntil": creature._busy_until,
        "readyAt": {
            "items": {key: due for key, due in sorted(creature._ready_at.items()) if due > now},
            "skills": {key: skill._ready_at for key, skill in used.items()},
        },
        "featsUsed": creature._feats_used,
        "active": list(map(active, creature._effects.all)),
        "casts": list(map(casting, creature._casts)),
    }


def restore(game: Game, text: str | bytes) -> None:
    """Fill a new game from a save."""
    saved = layout.parse(text, _GAME, "This is one character's save, for saves.load.", "character")
    with layout.reporting_damage():
        state = saved["game"]
        game.clock._now = state["time"]
        game._spawned, game.in_combat, game.data = state["spawned"], state.get("inCombat"), state["data"]
        game._looted = set(state["looted"])
        for shop_id, sold in state["sold"].items():
            if current := entries.current_id(game.content, "shops", shop_id):
                game.shop(current)._take_off({Renames(game.content, {}).id("items", key): n for key, n in sold.items()})
        opened = [(record, *_open_creature(game, record)) for record in saved["creatures"]]
        restarts = [each for record, creature, renames in opened for each in _timers(creature, record, renames)]
        for _, restart in sorted(restarts, key=lambda pair: pair[0]):
            restart()
        game.rng.setstate((3, tuple(state["dice"]), None))
        for record, creature, renames in opened:
            game.changes += [line for line in renames.in_words() if line not in game.changes]
            _follow_content(creature, record)


def _open_creature(game: Game, record: _Record) -> tuple[Creature, Renames]:
    content, kind = game.content, record["kind"]
    entry_id = entries.current_id(content, kind, record["entry"]) or record["entry"]
    opened = reading.open_character(record, content, content.get(kind, {}).get(entry_id, {}))
    renames = opened.renames
    creature = Creature(game, kind, entry_id, opened.character)
    game.creatures[creature.id] = creature
    game.changes += [f"{creature.id}: {change}" for change in opened.changes]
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
        creature._sheet._depth += 1  # Its pools have to wait until its effects are back.
        spawning.put_on_path(creature, entry, state["level"], state["experience"])
        creature._sheet._depth -= 1
        assert creature.path
        creature.path._made, creature.path.events = opened.level_changes, game.events
    return creature, renames


def _timers(creature: Creature, record: _Record, renames: Renames) -> Iterator[_Restart]:
    """Put the creature's effects and casts back, and give what starts their timers."""
    game = creature.game

    def restart(lasting: Lasting, timer: _Record) -> _Restart:
        return timer["order"], partial(game.events._timers.start, lasting, game.clock, timer["due"] - game.clock.time())

    for saved in record["active"]:
        fields: _Record = {name: saved.get(name) for name in _ACTIVE_FIELDS} | {
            "changes": renames.changes(saved["changes"])
        }
        use = saved["use"] | ({"id": renames.id("effects", saved["use"]["id"])} if "id" in saved["use"] else {})
        fields |= {
            "use": freeze(use),
            "skill": renames.id("skills", fields["skill"]),
            "weapon": renames.id("items", fields["weapon"]),
        }
        active = Active(creature, **fields)
        if not active.holding and (current := definition_of(use, game.content)):
            # What has begun keeps its pace, and otherwise follows today's entry.
            active.effect = {**current, **{key: saved["effect"][key] for key in ("every",) if key in saved["effect"]}}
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
    for name in creature["attributes"]:
        creature.stat(name)  # So that damage to the save shows now, and not in play.
