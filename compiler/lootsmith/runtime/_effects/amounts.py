"""How much an effect does: its dice, a draw between two ends, or a plain value."""

from typing import TypeAlias

from .._core.formulas import Formulas, Scene, names_in
from .._data.entries import Entry
from .._data.paths import is_number
from ..dice import Roll
from ..dice.syntax import TARGET

Ends: TypeAlias = tuple[float | str, ...]  # Nothing, one number or roll, or the two ends of a range in either order.


def ends_of(effect: Entry) -> Ends:
    """An effect's amount as it is written."""
    if "dice" in effect:
        return (effect["dice"],)
    return _range(effect) or ((effect["value"],) if is_number(effect.get("value")) else ())


def reads_target(effect: Entry) -> bool:
    return any(name.startswith(TARGET) for end in ends_of(effect) for name in names_in(end))


def draws_whole_numbers(low: float, high: float) -> bool:
    """Whether a range gives only whole numbers. Any other gives every number between its ends."""
    return low == int(low) and high == int(high)


def roll(effect: Entry, scene: Scene, formulas: Formulas) -> tuple[float | None, Roll | None]:
    """The amount, if the effect has one, and the roll behind its dice."""
    ends = ends_of(effect)
    if "dice" in effect or not ("minValue" in effect or "maxValue" in effect):
        return formulas.roll(ends[0], scene) if ends else (None, None)
    totals = [formulas.amount(end, scene) for end in ends]
    low, high, rng = min(totals), max(totals), formulas.rng
    return rng.randint(int(low), int(high)) if draws_whole_numbers(low, high) else rng.uniform(low, high), None


def _range(effect: Entry) -> Ends:
    return tuple([effect[end] for end in ("minValue", "maxValue") if end in effect])
