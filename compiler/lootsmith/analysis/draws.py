"""How much work rolling a treasure is: the mean number of draws, through every table that it nests."""

import math
from functools import lru_cache

from ..project.compilation import Compilation
from ..runtime import dice
from ..runtime._items.treasure_rows import Table, times
from . import odds
from .amounts import range_of
from .drops import shares, treasure_tables
from .graphs import ordered_groups

HIGH_RATING = 20  # What each variable is taken to be.
_DEEPEST_NESTING = 1_000


def endless_groups(game: Compilation, most: float) -> list[list[str]]:
    """The treasures that take more than `most` draws, with those that roll each other in one group.

    A treasure that takes so many only because it rolls another such treasure is left out.
    """
    tables, means = game.cached(treasure_tables), mean_draws(game, most)
    endless = {key for key, table in tables.items() if means[key] + _largest_batch(table) > most}
    links = {key: {inner for inner, _ in _nested_tables(tables[key])} & endless for key in sorted(endless)}
    groups = ordered_groups(links)
    return [sorted(group) for group in groups if set(group).issuperset(inner for key in group for inner in links[key])]


def mean_draws(game: Compilation, most: float) -> dict[str, float]:
    """For each treasure, the tables rolled plus the rows drawn. Counting stops a little past `most`.

    It is infinite for a treasure that is still drawing a thousand tables deep.
    """
    tables = game.cached(treasure_tables)
    nested = {key: _nested_tables(table) for key, table in tables.items()}
    draws = {key: 1 + (_mean_times(table.rolls) if table.entries else 0) for key, table in tables.items()}
    totals = dict(draws)
    for _ in range(_DEEPEST_NESTING):  # Each turn goes one table deeper.
        below = {key: sum(count * draws.get(inner, 0) for inner, count in nested[key]) for key in draws}
        draws = {key: min(count, most) for key, count in below.items() if count > 1e-6}
        totals.update({key: totals[key] + count for key, count in draws.items()})
        if not draws:
            break
    return totals | {key: math.inf for key, count in draws.items() if count > 0.01}


def _nested_tables(table: Table) -> list[tuple[str, float]]:
    """The treasures that one roll of a table rolls, and how often on average."""
    return [
        (row.id, chance * _mean_times(row.quantity) * (_mean_times(table.rolls) if is_drawn else 1))
        for is_drawn, chance, row in shares(table)
        if row.kind == "treasures"
    ]


def _largest_batch(table: Table) -> float:
    """The most treasures that one row rolls on average, however seldom that row is drawn."""
    rows = (*table.always, *table.entries)
    return max((_mean_times(row.quantity) for row in rows if row.kind == "treasures"), default=0)


@lru_cache(1024)
def _mean_times(count: float | str) -> float:
    names = dice.parse(count).variables if isinstance(count, str) else ()
    try:
        chances = odds.distribution(count, dict.fromkeys(names, HIGH_RATING))
    except dice.DiceError:
        return max(0, sum(range_of(count, (HIGH_RATING, HIGH_RATING)) or (1, 1)) / 2)
    return float(sum(times(total) * chance for total, chance in chances.items()))
