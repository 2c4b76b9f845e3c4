"""Fits a trend of mean damage against cost to a group of weapons, and finds the outliers.

The trend is straight in the logarithm of cost, since games tend to double a price for each step in damage. It is
fitted with medians, so that an outlier cannot pull the line towards itself and hide.
"""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from ...project.compilation import Compiled

_MIN_WEAPONS = 5  # Weapons of a type, for there to be a trend.
_DEVIATIONS = 4.5  # Times the median distance from the line, which is about three standard deviations,
_LEAST_SHARE = 0.25  # and at least this share of the usual damage.


class Weapon(NamedTuple):
    x: float  # The logarithm of its cost, to base ten.
    damage: float
    item: Compiled


def fit_trend(weapons: list[Weapon]) -> Callable[[float], float] | None:
    if len(weapons) < _MIN_WEAPONS:
        return None
    pairs = zip(weapons, weapons[len(weapons) // 2 :], strict=False)
    slopes = [(dear.damage - cheap.damage) / (dear.x - cheap.x) for cheap, dear in pairs if dear.x > cheap.x]
    slope = median(slopes) if slopes else 0
    start = median(weapon.damage - slope * weapon.x for weapon in weapons)
    return lambda x: start + slope * x


def find_outliers(weapons: list[Weapon], trend: Callable[[float], float]) -> list[Weapon]:
    """The farthest first."""
    gaps = {weapon: abs(weapon.damage - trend(weapon.x)) for weapon in weapons}
    usual = _DEVIATIONS * median(gaps.values())
    far = [weapon for weapon in weapons if gaps[weapon] > max(usual, _LEAST_SHARE * abs(trend(weapon.x)), 1e-6)]
    return sorted(far, key=lambda weapon: -round(gaps[weapon], 6))
