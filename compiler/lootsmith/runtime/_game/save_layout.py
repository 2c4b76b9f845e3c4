"""The shape of a game's save, in the notation of `saves/layout.py`. A creature is a character's save, and more."""

from .._data.paths import is_number
from ..saves.layout import CHANGE, CHARACTER, is_count, is_seconds
from .spawning import CREATURE_KINDS

ACTIVE_FIELDS = (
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
    "kind": lambda value: value in CREATURE_KINDS,
    "entry": str,
    "entryLevel": is_count,
    "looted": bool,
    "gains": {"*": is_number},
    "experience": is_number,
    "changedAt": is_seconds,
    "busyUntil": is_seconds,
    "readyAt": {"items": {"*": is_seconds}, "skills": {"*": is_number}},
    "featsUsed": {"*": is_count},
    "active": [_ACTIVE],
    "casts": [{"skill": str, "target?": str, "targets": [str], "allies": [str], "timer": _TIMER}],
}
GAME = {
    "game": {
        "time": is_seconds,
        "dice": [is_count],
        "spawned": is_count,
        "inCombat?": bool,
        "data": dict,
        "sold": {"*": {"*": int}},
        "attributes": [str],
    },
    "creatures": [_CREATURE],
}
