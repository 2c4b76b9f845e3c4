"""The shape of a save. Every version that was ever written must still open: add an upgrade, never edit a shape."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn

from .._core import stats
from .._core.changes import Change, clamped, path_of
from .._core.operations import ARITHMETIC, OPERATIONS
from .._data import paths
from .._data.errors import LootsmithError
from .._data.paths import is_number

VERSION = 1
PATCH = "$patch"  # In an item's state: what differs inside its nested records, so that the rest follows the entry.


class SaveError(LootsmithError):
    """A save is damaged or too new, or a character holds something that JSON cannot."""


def is_seconds(value: Any) -> bool:
    return is_number(value) and 0 <= value < 1e300


def is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_quantity(value: Any) -> bool:
    return is_count(value) and value > 0


def _is_missing_record(record: Any) -> bool:
    _check(record, {"kind": str, "id": str, "state": dict}, "save.missing")
    _check(record, _MISSING.get(record["kind"], dict), "save.missing")
    return True


# A dict lists fields, of which those ending in ? may be absent or null, and * stands for any other. A list has
# members of one shape. Anything else is a type or a test.
_ITEM_STATE = {
    "quantity": _is_quantity,
    "identified?": bool,
    "usesLeft?": is_count,
    "usesToday?": is_count,
    f"{PATCH}?": dict,
}
_ITEM = {"id": str, "state": _ITEM_STATE}
_MODIFIER = {
    "propertyKey": str,
    "operation": lambda value: value in OPERATIONS,
    **dict.fromkeys(("minProperty?", "maxProperty?"), str),
    **dict.fromkeys(("minValue?", "maxValue?"), is_number),
}
CHANGE = {"modifier": _MODIFIER, "value": object, "before": object, "after": object}
_SKILL = {"id": str, "state": {"uses": is_count, "cooldown": is_seconds}}
_PATH = {
    "id": str,
    "state": {"level": int, "experience": is_number, "changes": [{"level": int, "made": [CHANGE]}]},
}
CHARACTER = {
    "character": dict,
    "equipped": {"*?": _ITEM},
    "inventory": [_ITEM],
    "classPath?": _PATH,
    "skills": [_SKILL],
    "missing": [_is_missing_record],
    "currency?": str,
    "hands?": [str],
    "lackedSlots?": [str],
}
SAVE = {
    **CHARACTER,
    "buffs": [{"remaining": is_seconds, "skill": str, "changes": [CHANGE]}],
    "effects": [{"remaining": is_seconds, "effect": dict, "amount?": is_number, "weapon?": str, "saved": bool}],
}
_MISSING = {"items": _ITEM, "skills": _SKILL, "classPaths": _PATH}


def parse(text: str | bytes, shape: Mapping[str, Any], other_sort: str, its_key: str) -> dict[str, Any]:
    """The save's data, in the current version's shape. `other_sort` is what to say of a save that has `its_key`."""
    try:
        save = json.loads(text, parse_constant=_no_constant, parse_float=_finite)
    except (ValueError, TypeError, RecursionError) as error:
        raise SaveError(f"The save is not JSON: {error}") from error
    _check(save, {"saveVersion": _is_quantity}, "save")
    if save["saveVersion"] > VERSION:
        raise SaveError(f"The save has version {save['saveVersion']}, which is newer than this runtime's ({VERSION}).")
    if its_key in save:
        raise SaveError(other_sort)
    _check(save, dict(shape), "save")
    return dict(save)


def check_changes(made: Iterable[Change], character: Any) -> None:
    """Raise now what would go wrong when these are taken back."""
    for change in made:
        current = stats.base(character, path_of(change))
        clamped(change["modifier"], character, 0)
        if change["modifier"]["operation"] in ARITHMETIC:
            for value in (current, change["value"], change["before"], change["after"]):
                paths.numeric(value, path_of(change))


@contextmanager
def reporting_damage() -> Iterator[None]:
    """A save can have the right shape and still make no sense, in more ways than are worth a test each."""
    try:
        yield
    except SaveError:
        raise
    except (
        LootsmithError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise SaveError(f"The save is damaged: {error}") from error


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _no_constant(text)


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _check(value: Any, shape: dict[str, Any] | list[Any] | Callable[[Any], object], where: str) -> None:
    test = type(shape) if isinstance(shape, dict | list) else shape
    if not (isinstance(value, test) if isinstance(test, type) else test(value)):
        raise SaveError(f"The save is damaged: {where} cannot be {value!r:.60}.")
    if isinstance(shape, list):
        for index, member in enumerate(value):
            _check(member, shape[0], f"{where}.{index}")
    elif isinstance(shape, dict):
        for written, member_shape in shape.items():
            name, optional = written.removesuffix("?"), written.endswith("?")
            for key in value if name == "*" else [name]:
                if not optional and key not in value:
                    raise SaveError(f"The save is damaged: {where} has no {key}.")
                if not optional or value.get(key) is not None:
                    _check(value[key], member_shape, f"{where}.{key}")
