"""Works out the chance of each total of a roll, a range or an attack.

The odds of dice are exact fractions, from `odds`. They are combined here as floats, which is far finer than a page
shows and many times quicker. A formula is taken at level 1 unless told otherwise.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...analysis import odds
from ...runtime import dice

Chances = dict[float, float]
_MOST_TOTALS = 2_000
_MOST_PAIRS = 40_000
_LARGEST = 1e15


class Spread(NamedTuple):
    mean: float
    low: float
    high: float
    chances: Chances | None  # None where there are too many totals to list.


NO_AMOUNT = Spread(0, 0, 0, {0: 1})
Ends = tuple[float | str, ...]  # An amount as written: nothing, one roll or number, or the two ends of a range.


def ends_of(effect: Mapping[str, Any]) -> Ends:
    if "dice" in effect:
        return (effect["dice"],)
    if "minValue" in effect and "maxValue" in effect:
        return effect["minValue"], effect["maxValue"]
    lone = effect.get("minValue", effect.get("maxValue"))
    if lone is None and not isinstance(effect.get("value"), str):
        lone = effect.get("value")
    return () if lone is None else (lone,)


@lru_cache(4096)
def variables_in(roll: float | str) -> frozenset[str]:
    try:
        return dice.parse(roll).variables if isinstance(roll, str) else frozenset()
    except dice.DiceError:
        return frozenset()


@lru_cache(4096)
def caveat(ends: Ends) -> str:
    """What must be said beside figures worked out from this amount."""
    if any("LVL" in variables_in(end) for end in ends):
        return " at level 1"
    is_cut = any(isinstance(end, str) and spread((end,)) and odds.is_cut_off(end) for end in ends)
    return f" with up to {odds.EXPLOSION_DEPTH} explosions a die" if is_cut else ""


@lru_cache(4096)
def spread(ends: Ends, level: int = 1) -> Spread | None:
    """None where the amount depends on more than its user's level, or is too large to work out."""
    try:
        rolls = [odds.distribution(end, {"LVL": level}) for end in ends]
    except dice.DiceError:
        return None
    if not rolls or any(abs(total) > _LARGEST for roll in rolls for total in roll):
        return None
    mean = float(sum(map(odds.mean, rolls)) / len(rolls))
    low, high = min(map(min, rolls)), max(map(max, rolls))
    if len(rolls) == 1:
        return Spread(mean, low, high, {total: float(chance) for total, chance in rolls[0].items()})
    is_whole = all(total == int(total) for roll in rolls for total in roll)
    if not is_whole or high - low > _MOST_TOTALS or len(rolls[0]) * len(rolls[1]) * (high - low) > _MOST_PAIRS:
        return Spread(mean, low, high, None)
    chances: Chances = defaultdict(float)
    for one, first in rolls[0].items():
        for other, second in rolls[1].items():
            between = range(int(min(one, other)), int(max(one, other)) + 1)
            each = float(first * second) / len(between)
            for total in between:
                chances[total] += each
    return Spread(mean, low, high, dict(chances))


def attack_chances(percents: Sequence[float]) -> list[float]:
    """How often each effect of an attack happens. Those under 100 share one draw, even if they add up to more."""
    whole = max(100, sum([percent for percent in percents if percent < 100]))
    return [1 if percent >= 100 else percent / whole for percent in percents]


class Damage(NamedTuple):
    """What one attack deals: all of the certain amounts, and one of the drawn."""

    mean: float
    low: float
    high: float
    caveat: str
    certain: list[Spread]
    drawn: list[tuple[float, Spread]]

    def chances(self) -> Chances | None:
        """None where there are too many totals to list."""
        totals: Chances = {}
        for share, part in self.drawn:
            if part.chances is None:
                return None
            for total, chance in part.chances.items():
                totals[total] = totals.get(total, 0) + share * chance
        for part in self.certain:
            if part.chances is None or len(totals) * len(part.chances) > _MOST_PAIRS:
                return None
            before, totals = totals, {}
            for left, first in before.items():
                for right, second in part.chances.items():
                    totals[left + right] = totals.get(left + right, 0) + first * second
        return totals


def attack_damage(percents: Sequence[float], amounts: Sequence[Ends]) -> Damage | None:
    """From each effect's percent and its damage, which may be none."""
    certain, drawn, rest = [], [], 1.0
    for percent, chance, ends in zip(percents, attack_chances(percents), amounts, strict=True):
        if (part := spread(ends) if ends else NO_AMOUNT) is None:
            return None
        if percent >= 100:
            certain.append(part)
        elif chance:
            drawn.append((chance, part))
            rest -= chance
    if rest > 1e-9:
        drawn.append((rest, NO_AMOUNT))
    mean, low, high = 0.0, math.inf, -math.inf
    for chance, part in drawn:
        mean, low, high = mean + chance * part.mean, min(low, part.low), max(high, part.high)
    for part in certain:
        mean, low, high = mean + part.mean, low + part.low, high + part.high
    return Damage(mean, low, high, max(map(caveat, amounts)), certain, drawn)
