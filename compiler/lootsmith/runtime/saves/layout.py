"""The shape of a save. Every version that was ever written must still open: add an upgrade, never edit a shape."""

import json
from collections.abc import Callable
from typing import Any, NoReturn

from .._data.errors import LootsmithError
from .._data.paths import is_number

VERSION = 1


class SaveError(LootsmithError):
    """A save is damaged or too new, or a character holds something that JSON cannot."""


def _is_seconds(value: Any) -> bool:
    return is_number(value) and 0 <= value < 1e300


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_quantity(value: Any) -> bool:
    return _is_count(value) and value > 0


# A dict lists fields, of which those ending in ? may be absent or null, and * stands for any other. A list has
# members of one shape. Anything else is a type or a test.
_ITEM_STATE = {"quantity": _is_quantity, "identified?": bool, "usesLeft?": _is_count, "usesToday?": _is_count}
_ITEM = {"id": str, "state": _ITEM_STATE}
_MODIFIER = {"propertyKey": str, "operation": str, "minProperty?": str, "maxProperty?": str}
_CHANGE = {"modifier": _MODIFIER, "value": object, "before": object, "after": object}
_SKILL = {"id": str, "state": {"uses": _is_count, "cooldown": _is_seconds}}
_PATH = {
    "id": str,
    "state": {"level": int, "experience": is_number, "changes": [{"level": int, "made": [_CHANGE]}]},
}
_SAVE = {
    "character": dict,
    "equipped": {"*?": _ITEM},
    "inventory": [_ITEM],
    "classPath?": _PATH,
    "skills": [_SKILL],
    "buffs": [{"remaining": _is_seconds, "skill": str, "changes": [_CHANGE]}],
    "effects": [{"remaining": _is_seconds, "effect": dict, "amount?": is_number, "weapon?": str, "saved": bool}],
    "missing": [{"kind": str, "id": str, "state": dict}],
}
_MISSING = {"items": _ITEM, "skills": _SKILL, "classPaths": _PATH}


def parse(text: str | bytes) -> dict[str, Any]:
    """The save's data, in the current version's shape."""
    try:
        save = json.loads(text, parse_constant=_no_constant)
    except (ValueError, TypeError, RecursionError) as error:
        raise SaveError(f"The save is not JSON: {error}") from error
    _check(save, {"saveVersion": _is_quantity}, "save")
    if save["saveVersion"] > VERSION:
        raise SaveError(f"The save has version {save['saveVersion']}, which is newer than this runtime's ({VERSION}).")
    _check(save, _SAVE, "save")
    for index, missing in enumerate(save["missing"]):
        _check(missing, _MISSING.get(missing["kind"], dict), f"save.missing.{index}")
    return dict(save)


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
