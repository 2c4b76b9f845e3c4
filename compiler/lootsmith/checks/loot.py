"""Checks that shops can sell their stock, and that rolling a treasure ends."""

from collections.abc import Iterator

from .. import odds
from ..compilation import Compilation
from ..findings import Finding, Note, at_key, at_value, fault
from ..model import Map
from ..runtime import dice
from ..wording import quote

_MOST_DRAWS = 10_000  # On average: a tenth of what the runtime allows one roll.
_DEEPEST_NESTING = 1_000


def check_prices(game: Compilation) -> Iterator[Finding]:
    for shop in game.entries.get("shops", {}).values():
        for index, row in enumerate(shop.value.get("stock", ())):
            record = {"id": row} if isinstance(row, str) else row
            item = game.entries.get("items", {}).get(record.get("id", ""))
            if item and not item.lost("cost") and "price" not in record and "cost" not in item.value:
                message = f"{quote(item.id)} has no cost, so it cannot be bought."
                hint = "Give the item a cost, or give it a price in this shop."
                yield fault("no-price", at_value(shop.value["stock"].at[index]), message, hint, path=("stock", index))


def check_treasures(game: Compilation) -> Iterator[Finding]:
    """Follow the average number of draws down through the nested tables, a level at a time."""
    tables = game.entries.get("treasures", {})
    nested = {key: _nested(table.value) for key, table in tables.items()}
    draws = {key: 1 + _mean(table.value.get("rolls", 1)) for key, table in tables.items()}
    totals = dict(draws)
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
        yield fault("endless-treasure", at_key(tables[first].spot), message, hint, notes=notes)


def _nested(table: Map) -> list[tuple[str, float]]:
    """The treasures that a table rolls, and how often on average."""
    rows, always = table.get("entries", ()), table.get("always", ())
    per_weight = _mean(table.get("rolls", 1)) / (sum(row.get("weight", 1) for row in rows) or 1)
    chances = [(row, row.get("weight", 1) * per_weight) for row in rows]
    chances += [(row, row.get("percent", 100) / 100) for row in always]
    return [(row["treasure"], chance * _mean(row.get("quantity", 1))) for row, chance in chances if "treasure" in row]


def _mean(count: float | str) -> float:
    if not isinstance(count, str):
        return min(count, _MOST_DRAWS)
    expression = dice.parse(count)
    try:
        return max(0, float(odds.mean(odds.distribution(count, dict.fromkeys(expression.variables, 1)))))
    except dice.DiceError:
        return max(0, sum(expression.bounds or (1, 1)) / 2)
