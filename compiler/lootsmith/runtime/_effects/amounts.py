"""How much an effect does: its dice, a draw between two ends, or a plain value."""

from typing import Any, TypeAlias

from .._core.formulas import Formulas
from .._data.entries import Entry
from .._data.paths import is_number
from ..dice import Roll

Ends: TypeAlias = tuple[float | str, ...]  # Nothing, one number or roll, or the two ends of a range in either order.


def ends_of(effect: Entry) -> Ends:
    """An effect's amount as it is written."""
    if "dice" in effect:
        return (effect["dice"],)
    return _range(effect) or ((effect["value"],) if is_number(effect.get("value")) else ())


def draws_whole_numbers(low: float, high: float) -> bool:
    """Whether a range gives only whole numbers. Any other gives every number between its ends."""
    return low == int(low) and high == int(high)


def roll(effect: Entry, user: Any, formulas: Formulas) -> tuple[float | None, Roll | None]:
    """The amount, if the effect has one, and the roll behind its dice."""
    if "dice" in effect or not _range(effect):
        return next((formulas.roll(end, user) for end in ends_of(effect)), (None, None))
    totals = [formulas.amount(end, user) for end in _range(effect)]
    low, high, rng = min(totals), max(totals), formulas.rng
    return rng.randint(int(low), int(high)) if draws_whole_numbers(low, high) else rng.uniform(low, high), None


def _range(effect: Entry) -> Ends:
    return tuple([effect[end] for end in ("minValue", "maxValue") if end in effect])
