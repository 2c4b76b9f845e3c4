"""Checks that shops can sell their stock, and that rolling a treasure ends."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from ..analysis import odds
from ..base import codes
from ..base.findings import Finding, Note, at_key, at_value, fault
from ..base.model import Map, Spot, members, new_seq
from ..base.wording import quote
from ..project.compilation import Compilation
from ..runtime import dice
from ..runtime.shops import stock_row
from .formulas import range_of

_MOST_DRAWS = 10_000  # On average: a tenth of what the runtime allows one roll.
_DEEPEST_NESTING = 1_000
_HIGH_RATING = 20  # What each variable is taken to be.


def check_stock(game: Compilation) -> Iterator[Finding]:
    for shop in game.entries.get("shops", {}).values():
        listed: dict[str, tuple[Mapping[str, Any], Spot]] = {}
        for index, row, spot in members(shop.value.get("stock") or new_seq()):
            record, path = stock_row(row), ("stock", index)
            item = game.entries.get("items", {}).get(record.get("id", ""))
            if item is None:
                continue
            if (first := listed.setdefault(item.id, (record, spot)))[0] != record:
                message = f"This shop lists {quote(item.id)} more than once, and only the last counts."
                notes, hint = [Note(at_value(first[1]), "The first is here.")], "List it once, with all its quantity."
                yield fault(codes.AMBIGUOUS_TEXT, at_value(spot), message, hint, path=path, notes=notes)
            if not (item.is_broken or item.lost("cost") or "price" in record or "cost" in item.value):
                message = f"{quote(item.id)} has no cost, so it cannot be bought."
                hint = "Give the item a cost, or give it a price in this shop."
                yield fault(codes.NO_PRICE, at_value(spot), message, hint, path=path)


def check_treasures(game: Compilation) -> Iterator[Finding]:
    """Follow the average number of draws down through the nested tables, a level at a time."""
    tables = game.entries.get("treasures", {})
    nested = {key: _nested(table.value) for key, table in tables.items()}
    draws = {key: 1 + _mean(table.value.get("rolls", 1)) for key, table in tables.items()}
    totals = {key: draws[key] + _most_at_once(table.value) for key, table in tables.items()}
    for _ in range(_DEEPEST_NESTING):
        below = {key: sum(times * draws.get(inner, 0) for inner, times in nested[key]) for key in draws}
        draws = {key: min(count, _MOST_DRAWS) for key, count in below.items() if count > 1e-6}
        totals.update({key: totals[key] + count for key, count in draws.items()})
    endless = {key for key in tables if totals[key] > _MOST_DRAWS or draws.get(key, 0) > 0.01}
    if not endless:
        return
    import networkx

    links = {key: [inner for inner, _ in nested[key] if inner in endless] for key in sorted(endless)}
    graph: networkx.DiGraph[str] = networkx.DiGraph(links)
    for group in networkx.attracting_components(graph):  # The others are endless only because they roll one of these.
        first, *others = sorted(group)
        message = f"Rolling this treasure would not end, or would take more than {_MOST_DRAWS:,} draws."
        hint = "Lower its rolls, or make the entries that roll a treasure again fewer or less likely."
        notes = [Note(at_key(tables[other].spot), f"It rolls {quote(other)}, which leads back.") for other in others]
        yield fault(codes.ENDLESS_TREASURE, at_key(tables[first].spot), message, hint, notes=notes)


def _nested(table: Map) -> list[tuple[str, float]]:
    """The treasures that a table rolls, and how often on average."""
    rows, always = table.get("entries", ()), table.get("always", ())
    per_weight = _mean(table.get("rolls", 1)) / (sum(row.get("weight", 1) for row in rows) or 1)
    chances = [(row, row.get("weight", 1) * per_weight) for row in rows]
    chances += [(row, row.get("percent", 100) / 100) for row in always]
    return [(row["treasure"], chance * _mean(row.get("quantity", 1))) for row, chance in chances if "treasure" in row]


def _most_at_once(table: Map) -> float:
    """A row that is seldom drawn adds little to the average, however many treasures it then rolls."""
    rows = [row for row in (*table.get("entries", ()), *table.get("always", ())) if "treasure" in row]
    return max((_mean(row.get("quantity", 1)) for row in rows), default=0)


def _mean(count: float | str) -> float:
    return _mean_of_roll(count) if isinstance(count, str) else min(count, _MOST_DRAWS)


@lru_cache(1024)
def _mean_of_roll(count: str) -> float:
    expression = dice.parse(count)
    try:
        return max(0, float(odds.mean(odds.distribution(count, dict.fromkeys(expression.variables, _HIGH_RATING)))))
    except dice.DiceError:
        return max(0, sum(range_of(count, (_HIGH_RATING, _HIGH_RATING)) or (1, 1)) / 2)
