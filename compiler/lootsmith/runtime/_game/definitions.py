"""What an effect's own entry says that it does. `use` is the row that names it on a weapon, an item or a spell."""

from enum import StrEnum, auto

from .._data.entries import Catalog, Entry
from .._data.paths import is_number
from .declarations import path_to


class Type(StrEnum):
    DAMAGE = auto()
    HEALING = auto()
    BONUS = auto()
    CONDITION = auto()
    CUSTOM = auto()


ACTIONS = ("attacks", "skills", "spells", "items")
HEALTH_TYPES = (Type.DAMAGE, Type.HEALING)
UNARMED = "unarmed"
_UNARMED_DAMAGE: Entry = {"type": Type.DAMAGE}


def definition_of(use: Entry, content: Catalog) -> Entry:
    """A feat may give an attribute and a value in place of an effect's id, which is a bonus."""
    if "id" not in use:
        return {"type": Type.BONUS, "attribute": use["attribute"]} if "attribute" in use else {}
    return content.get("effects", {}).get(use["id"]) or (_UNARMED_DAMAGE if use["id"] == UNARMED else {})


def type_of(effect: Entry) -> str:
    kind: str = effect.get("type") or Type.CUSTOM
    return kind


def stat_of(effect: Entry, otherwise: str = "") -> str:
    """The path that the effect's amount raises or lowers."""
    if "attribute" in effect:
        return path_to(effect["attribute"])
    return f"skills/{effect['skill']}" if "skill" in effect else otherwise


def seconds_of(use: Entry, effect: Entry) -> float | None:
    """How long it lasts, or None if no time ends it. Only for a condition does 0 mean that it ends at once."""
    duration = use.get("duration")
    return duration if is_number(duration) and (duration > 0 or type_of(effect) == Type.CONDITION) else None


def stays(use: Entry, effect: Entry, is_held: bool) -> bool:
    """Whether it is on its target for a while. Any other does its work at once, and for good."""
    if is_held or seconds_of(use, effect) is not None or type_of(effect) == Type.CONDITION or effect.get("blocks"):
        return True
    return use.get("duration") == "permanent" and ("every" in effect or effect.get("type") == Type.CUSTOM)


def ticks(use: Entry, effect: Entry, is_held: bool = False) -> bool:
    return "every" in effect and type_of(effect) in HEALTH_TYPES and stays(use, effect, is_held)


def reaches_the_fallen(effect: Entry) -> bool:
    """Whether it can land on a creature that is down."""
    return bool(effect.get("revives")) or effect.get("type") == Type.CUSTOM
