"""Compares a character's property with a value, without Python's habit of taking True for 1."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any

from .._data.paths import is_number
from . import stats
from .operations import ModifierError

_ORDERINGS = {"lt": operator.lt, "gt": operator.gt, "le": operator.le, "ge": operator.ge}


def compare(left: Any, comparator: str, right: Any) -> bool:
    """Values of different types are unequal, and neither is the larger."""
    if comparator in ("eq", "ne"):
        same = isinstance(left, bool) == isinstance(right, bool) and bool(left == right)
        return same == (comparator == "eq")
    if comparator not in _ORDERINGS:
        raise ModifierError(f"{comparator!r} is not a comparator. Use eq, ne, lt, gt, le or ge.")
    comparable = (is_number(left) and is_number(right)) or (isinstance(left, str) and isinstance(right, str))
    return comparable and bool(_ORDERINGS[comparator](left, right))


def holds(condition: Mapping[str, Any], target: Any) -> bool:
    """Whether `{propertyKey, conditional, value}` is true of the target's effective values."""
    if not {"propertyKey", "conditional", "value"} <= condition.keys():
        raise ModifierError(f"A condition needs propertyKey, conditional and value, but is {dict(condition)}.")
    return compare(stats.read(target, condition["propertyKey"]), condition["conditional"], condition["value"])


def first_failing(conditions: Iterable[Mapping[str, Any]], target: Any) -> Mapping[str, Any] | None:
    return next((condition for condition in conditions if not holds(condition, target)), None)
