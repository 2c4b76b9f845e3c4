"""What an item usually gives at each cost, and the items that are far from it.

The trend is straight in the logarithm of cost, since games tend to double a price for each step in power. It is
fitted with medians, so that an outlier cannot pull the line towards itself and hide.
"""

import math
from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, pairwise
from statistics import median
from typing import Literal, NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime._game.definitions import Type, type_of
from ..runtime._items import slots
from .amounts import ends_with_constants
from .content import ContentView
from .effects import effect_uses
from .usual_names import is_burden

FEWEST = 5  # Items in a group, for there to be a trend.
_MOST_FOR_SLOPE = 60  # A larger group is sampled evenly, since every pair is compared.
_DEVIATIONS = 4.5  # Times the median distance from the line, which is about three standard deviations,
_LEAST_SHARE = 0.25  # and at least this share of the usual power.
_FAR_IN_COST = math.log10(4)
_MOST_OTHERS = 0.75

Trend = Callable[[float], float]


class Priced(NamedTuple):
    log_cost: float
    power: float  # A weapon's mean damage, or armor's bonus.
    item: Compiled


class Outlier(NamedTuple):
    priced: Priced
    usual: float  # What the trend gives at its cost, but no more than any item gives.
    verdict: Literal["Strong", "Weak", "Overpriced", "Underpriced"]


def trend_of(group: list[Priced]) -> Trend | None:
    """From items in order of cost. None where there are too few. It never falls, as nobody means to pay for less."""
    if len(group) < FEWEST:
        return None
    pairs = combinations(group[:: math.ceil(len(group) / _MOST_FOR_SLOPE)], 2)
    slopes = [(b.power - a.power) / (b.log_cost - a.log_cost) for a, b in pairs if b.log_cost > a.log_cost]
    slope = max(median(slopes), 0) if slopes else 0
    start = median(each.power - slope * each.log_cost for each in group)
    return lambda log_cost: start + slope * log_cost


def outliers_of(group: list[Priced], trend: Trend) -> list[Outlier]:
    """From items in order of cost, those far from the trend or far from the others' prices. The farthest first.

    A few items at like prices say little about the trend at ten times that, so the test of price does without it, and
    comes first.
    """
    gaps = {each: each.power - trend(each.log_cost) for each in group}
    # Where most items are exactly on the line, one that is a single point off is not yet far from it.
    step = min([1, *(high - low for low, high in pairwise(sorted({each.power for each in group})))])
    scatter = max(_DEVIATIONS * median(map(abs, gaps.values())), step + 1e-6)
    costs, enough = [each.log_cost for each in group], _MOST_OTHERS * (len(group) - 1)
    of_cheapest, of_dearest = _running_medians(group), _running_medians(group[::-1])
    found, best = [], max(each.power for each in group)
    for each in sorted(group, key=lambda each: -round(abs(gaps[each]), 6)):
        usual = trend(each.log_cost)
        cheaper = bisect_right(costs, each.log_cost - _FAR_IN_COST + 1e-9)
        dearer = bisect_left(costs, each.log_cost + _FAR_IN_COST - 1e-9)
        if cheaper >= enough and each.power <= of_cheapest[cheaper - 1]:
            found.append(Outlier(each, min(usual, best), "Overpriced"))
        elif len(group) - dearer >= enough and each.power > of_dearest[len(group) - dearer - 1]:
            found.append(Outlier(each, min(usual, best), "Underpriced"))
        elif abs(gaps[each]) > max(scatter, _LEAST_SHARE * abs(usual)):
            found.append(Outlier(each, min(usual, best), "Strong" if gaps[each] > 0 else "Weak"))
    return found


def _running_medians(group: list[Priced]) -> list[float]:
    """The median power of the first item, of the first two, and so on."""
    powers: list[float] = []
    medians = []
    for each in group:
        insort(powers, each.power)
        medians.append(median(powers[(len(powers) - 1) // 2 : len(powers) // 2 + 1]))
    return medians


def worn_bonuses(game: Compilation) -> dict[Compiled, dict[str, float]]:
    """Each item that is worn and has no attack, with the attributes that it raises by a fixed amount."""
    content = game.cached(ContentView)
    totals = {
        item: Counter({key: bonus for key, bonus in item.value.get("attributes", {}).items() if not is_burden(key)})
        for item in game.entries.get("items", {}).values()
        if not item.value.get("onAttack") and slots.wearable(slots.in_game(item.value, content))
    }
    for use in game.cached(effect_uses):
        if use.is_held and use.holder in totals and type_of(use.effect) == Type.BONUS and "attribute" in use.effect:
            ends = set(ends_with_constants(use.row, game.project))
            if len(ends) == 1 and isinstance(amount := ends.pop(), int | float):
                totals[use.holder].update({use.effect["attribute"]: amount})
    return {item: {key: bonus for key, bonus in row.items() if bonus > 0} for item, row in totals.items()}


def main_attribute(bonuses: Iterable[Mapping[str, float]], in_game: Mapping[str, int]) -> str:
    """The attribute that most of some items raise. A tie goes to the one that most of the game's items do."""
    counts = Counter(key for row in bonuses for key in row)
    return max(sorted(counts), key=lambda key: (counts[key], in_game[key]))
