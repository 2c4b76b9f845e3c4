"""What a skill's or a class path's field is where its entry leaves it out. A flag that is not listed is false."""

from collections.abc import Mapping
from typing import Any

from .._data.entries import Entry

DEFAULTS: Mapping[str, Any] = {
    "autoFillExperienceMultiplier": 1.5,
    "castTime": 0,
    "criticalChance": 0,
    "criticalFixedValue": 0,
    "criticalMultiplier": 1,
    "dodgeFullEnabled": True,
    "dodgeOverAimSuccess": 1,
    "duration": 0,
    "hitDamage": 0,
    "increaseLevelsWithExperience": True,
    "range": 0,
    "skillDelay": 0,
    "type": "passive",
    "usesLimit": 0,
}
TOTAL_OPERATOR = "inc"  # How a property joins a skill's attack, aim, defense or dodge.


def setting(entry: Entry, name: str) -> Any:
    return entry.get(name, DEFAULTS[name])
