"""The range, the mean and the chance of each total of an amount: a number, a roll, or a draw between two ends.

`odds` gives exact fractions. They are combined here as floats, which is far finer than a page shows and many times
quicker. A formula is taken at level 1 unless told otherwise.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from ..project.settings import Project
from ..runtime import dice
from ..runtime._data.entries import Entry
from ..runtime._data.paths import is_number
from ..runtime._effects.amounts import Ends, draws_whole_numbers, ends_of
from ..runtime.dice.bounds import bounds
from ..runtime.dice.syntax import TARGET, Bounds
from . import odds

Chances = dict[float, float]
LEVELS = (1, 100)  # What LVL is taken to range over.
MOST_PAIRS = 40_000  # Of totals combined. Past this the chance of each total is left out.
_MOST_TOTALS = 2_000
LARGEST = 1e15  # Not far beyond this, a float no longer holds every whole number.
_NAME_OR_LABEL = re.compile(r"\[[^\]]*\]|[\w.]+")


class Spread(NamedTuple):
    mean: float
    low: float
    high: float
    chances: Chances | None  # None where there are too many totals to list.


def with_constants(value: Any, project: Project) -> Any:
    """A formula with the project's constants written out as numbers, which is how the functions here take it."""
    return with_values(value, project.constants)


def with_values(value: Any, known: Mapping[str, float]) -> Any:
    """A formula with some of its variables written out as numbers."""
    if not (known and isinstance(value, str)):
        return value

    def number(found: re.Match[str]) -> str:
        constant = known.get(found[0].removeprefix(TARGET))
        return (
            found[0]
            if constant is None
            else f"({Decimal(str(constant)):f})"
            if constant < 0
            else f"{Decimal(str(constant)):f}"
        )

    return _NAME_OR_LABEL.sub(number, value)


def ends_with_constants(effect: Entry, project: Project) -> Ends:
    ends = ends_of(effect)
    return tuple([with_constants(end, project) for end in ends]) if project.constants else ends


def total_range(ranges: Iterable[Bounds]) -> Bounds:
    """The least and the most that several quantities add up to."""
    lows, highs = zip(*ranges, strict=True)
    return sum(lows), sum(highs)


def range_of(value: Any, levels: Bounds = LEVELS) -> Bounds | None:
    """What a number or a formula can come to. None if it is faulty, or names a variable other than LVL."""
    if is_number(value):
        return value, value
    with suppress(dice.DiceError):
        return bounds(dice.parse(value).root, value, {"LVL": levels}) if isinstance(value, str) else None
    return None


@lru_cache(4096)
def variables_in(roll: float | str) -> frozenset[str]:
    try:
        return dice.parse(roll).variables if isinstance(roll, str) else frozenset()
    except dice.DiceError:
        return frozenset()


def depends_on_level(ends: Ends) -> bool:
    return any("LVL" in variables_in(end) for end in ends)


def is_cut_off(ends: Ends) -> bool:
    """Whether its dice explode, so that its figures stop at `odds.EXPLOSION_DEPTH`."""
    return any(isinstance(end, str) and spread((end,)) and odds.is_cut_off(end) for end in ends)


@lru_cache(16384)
def summary(ends: Ends, level: int = 1, exact: bool = False) -> Spread | None:
    """As `spread` without the chances, which is quick enough to ask for every level."""
    try:
        rolls = [odds.mean_and_range(end, {"LVL": level}, exact) if isinstance(end, str) else [end] * 3 for end in ends]
    except dice.DiceError:
        return None
    if not rolls or any(abs(total) > LARGEST for roll in rolls for total in roll):
        return None
    means, lows, highs = zip(*rolls, strict=True)
    return Spread(sum(means) / len(means), min(lows), max(highs), None)


@lru_cache(4096)
def spread(ends: Ends, level: int = 1) -> Spread | None:
    """None where the amount depends on more than its user's level, or is too large to work out."""
    try:
        rolls = [odds.distribution(end, {"LVL": level}) for end in ends]
    except dice.DiceError:
        return None
    if not rolls or any(abs(total) > LARGEST for roll in rolls for total in roll):
        return None
    mean = float(sum(map(odds.mean, rolls)) / len(rolls))
    low, high = min(map(min, rolls)), max(map(max, rolls))
    if len(rolls) == 1:
        return Spread(mean, low, high, {total: float(chance) for total, chance in rolls[0].items()})
    if high - low > _MOST_TOTALS or len(rolls[0]) * len(rolls[1]) * max(high - low, 1) > MOST_PAIRS:
        return Spread(mean, low, high, None)
    chances: Chances = defaultdict(float)
    for one, first in rolls[0].items():
        for other, second in rolls[1].items():
            if not draws_whole_numbers(one, other):
                return Spread(mean, low, high, None)
            between = range(int(min(one, other)), int(max(one, other)) + 1)
            each = float(first * second) / len(between)
            for total in between:
                chances[total] += each
    return Spread(mean, low, high, dict(chances))
