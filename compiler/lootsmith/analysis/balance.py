"""The usual damage of a weapon at each cost, and the weapons that are far from it.

The trend is straight in the logarithm of cost, since games tend to double a price for each step in damage. It is
fitted with medians, so that an outlier cannot pull the line towards itself and hide.
"""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from ..project.compilation import Compiled

_FEWEST = 5  # Weapons of a type, for there to be a trend.
_DEVIATIONS = 4.5  # Times the median distance from the line, which is about three standard deviations,
_LEAST_SHARE = 0.25  # and at least this share of the usual damage.

Trend = Callable[[float], float]


class Weapon(NamedTuple):
    log_cost: float
    damage: float
    item: Compiled


def trend_of(weapons: list[Weapon]) -> Trend | None:
    """From weapons in order of cost. None where there are too few."""
    if len(weapons) < _FEWEST:
        return None
    pairs = zip(weapons, weapons[len(weapons) // 2 :], strict=False)
    slopes = [
        (dear.damage - cheap.damage) / (dear.log_cost - cheap.log_cost)
        for cheap, dear in pairs
        if dear.log_cost > cheap.log_cost
    ]
    slope = median(slopes) if slopes else 0
    start = median(weapon.damage - slope * weapon.log_cost for weapon in weapons)
    return lambda log_cost: start + slope * log_cost


def outliers_of(weapons: list[Weapon], trend: Trend) -> list[Weapon]:
    """The farthest first."""
    gaps = {weapon: abs(weapon.damage - trend(weapon.log_cost)) for weapon in weapons}
    usual = _DEVIATIONS * median(gaps.values())
    far = [each for each in weapons if gaps[each] > max(usual, _LEAST_SHARE * abs(trend(each.log_cost)), 1e-6)]
    return sorted(far, key=lambda weapon: -round(gaps[weapon], 6))
