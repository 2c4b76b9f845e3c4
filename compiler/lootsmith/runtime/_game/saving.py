"""Saves a whole game as JSON."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from .._core.lasting import Lasting
from ..clocks import Call
from ..saves import writing
from ..skills.base import Cast
from .active import Active
from .creature import Creature
from .save_layout import ACTIVE_FIELDS
from .skill_host import host_of

if TYPE_CHECKING:
    from ..game import Game

_Record: TypeAlias = dict[str, Any]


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
        "attributes": sorted(attribute.id for attribute in game._declared.attributes.values()),
    }
    creatures = [_creature(each, timer) for each in game.creatures.values()]
    return writing.to_json({"game": state, "creatures": creatures})


def _creature(creature: Creature, timer: Callable[[Lasting], _Record]) -> _Record:
    sheet, now = creature._sheet, creature.game.clock.time()
    used = {key: skill for key, skill in sorted(creature._skills.items()) if math.isfinite(skill._ready_at)}

    def active(each: Active) -> _Record:
        tick = each.tick and {"began": each.tick.began, "count": each.tick.count, "timer": timer(each.tick)}
        fields = {name: getattr(each, name) for name in ACTIVE_FIELDS}
        return fields | {"timer": timer(each) if each.is_timed else None, "tick": tick}

    def casting(each: Cast) -> _Record:
        targets, allies = ([one.id for one in group] for group in host_of(each.skill).named)
        target = each.target and each.target.id
        return {"skill": each.skill.id, "target": target, "targets": targets, "allies": allies, "timer": timer(each)}

    return writing.character_record(sheet.fields, creature.game.content, creature.path, used.values()) | {
        "kind": creature.kind,
        "entry": creature.entry_id,
        "entryLevel": max(0, creature.path._included) if creature.path else 0,
        "looted": creature._is_looted,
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
