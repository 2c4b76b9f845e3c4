"""Whether an item can be used, and what using it spends."""

import math
from typing import Any

from .._data.entries import Entry
from .._data.errors import LootsmithError
from .._data.phrases import say
from ..requirements import RequirementsError, unmet
from . import stacks
from .appearance import name


class NotUsableError(LootsmithError):
    """The item is not something to use."""


class WrongTimeError(LootsmithError):
    """The item works only in combat, or only outside it."""


class NoUsesLeftError(LootsmithError):
    """The item's uses for today are spent."""


def use_of(item: Entry) -> Entry | None:
    """The item's `onUse`, which may be empty. None for an item that cannot be used."""
    return (item.get("onUse") or {}) if item.get("isUsable", "onUse" in item) else None


def has_uses_today(item: Entry) -> bool:
    return bool(item.get("usesToday", 0) < (item.get("onUse") or {}).get("usesPerDay", math.inf))


def allowed_use(character: Any, item: Entry, in_combat: bool | None) -> Entry:
    """The item's `onUse`. Raises if this character cannot use it now. With `in_combat` None, any time will do."""
    use = use_of(item)
    if use is None:
        raise NotUsableError(say("{name} cannot be used.", name=name(item)))
    if in_combat and use.get("useWhen") == "non-combat":
        raise WrongTimeError(say("{name} can be used only outside combat.", name=name(item)))
    if in_combat is not None and not in_combat and use.get("useWhen") == "combat":
        raise WrongTimeError(say("{name} can be used only in combat.", name=name(item)))
    if not has_uses_today(item):
        raise NoUsesLeftError(say("{name} has no uses left today.", name=name(item)))
    if "requirements" in item and (reasons := unmet(character, item["requirements"])):
        raise RequirementsError(say("use {name}", name=name(item)), reasons)
    return use


def spend(character: Any, where: int | str, item: Entry, use: Entry) -> None:
    """Count one use. The item that was used keeps its place, and the untouched rest of its stack moves to the end."""
    if "uses" not in use and "usesPerDay" not in use:
        return
    one, rest = stacks.split(item, 1)
    used = dict(one)
    if "usesPerDay" in use:
        used["usesToday"] = used.get("usesToday", 0) + 1
    if "uses" in use:
        used.setdefault("usesLeft", use["uses"])
        used["usesLeft"] -= 1
    if used.get("usesLeft", 1) <= 0:
        stacks.replace(character, where, rest)
        return
    stacks.replace(character, where, used)
    if rest:
        stacks.carried(character).append(rest)
