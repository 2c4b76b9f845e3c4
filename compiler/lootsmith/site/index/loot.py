"""Works out the chance that each treasure drops at least one of an item, nested tables included.

The search goes up from the item, so it reads only the rows that can lead to it, however long the tables are.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...project.compilation import Compiled
from .amounts import spread
from .catalog import Catalog
from .graph import components, nearest

_MOST_STEPS = 60  # Of nesting followed from one item or one table. Past it a chance is a lower bound.
_MOST_ROUNDS = 40  # Times that tables which roll each other are gone round.


class Chance(NamedTuple):
    value: float  # NaN where it depends on who finds the treasure.
    is_exact: bool


class _Row(NamedTuple):
    is_drawn: bool
    share: float
    quantity: float | str
    gives: Compiled


class Loot:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._rows: dict[Compiled, list[tuple[Compiled, _Row]]] | None = None
        self._gives: dict[Compiled, list[Compiled]] = defaultdict(list)
        self._sources: dict[Compiled, dict[Compiled, Chance]] = {}

    def sources(self, item: Compiled) -> dict[Compiled, Chance]:
        """The treasures that can drop an item, hidden ones included."""
        if item not in self._rows_giving():
            return {}
        if item not in self._sources:
            self._sources[item] = self._search(item)
        return self._sources[item]

    def drops(self, treasure: Compiled) -> tuple[list[tuple[Compiled, Chance]], bool]:
        """The items that a treasure can drop, likeliest first, and whether those are all."""
        self._rows_giving()
        reached, is_all = nearest([treasure], lambda entry: self._gives.get(entry, ()), _MOST_STEPS)
        items = [entry for entry in reached if entry.kind == "items"]
        found = [(item, self.sources(item)[treasure]) for item in items if treasure in self.sources(item)]
        return likeliest_first(found), is_all

    def _rows_giving(self) -> dict[Compiled, list[tuple[Compiled, _Row]]]:
        if self._rows is None:
            self._rows = defaultdict(list)
            entries = self._catalog.compilation.entries
            for table in entries.get("treasures", {}).values():
                for is_drawn, share, row in shares(table):
                    kind, key = ("treasures", "treasure") if "treasure" in row else ("items", "item")
                    if gives := entries.get(kind, {}).get(row.get(key, "")):
                        self._rows[gives].append((table, _Row(is_drawn, share, row.get("quantity", 1), gives)))
                        self._gives[table].append(gives)
        return self._rows

    def _search(self, item: Compiled) -> dict[Compiled, Chance]:
        giving = self._rows_giving()
        steps = _MOST_STEPS + len(giving[item])
        reached, is_exact = nearest([item], lambda entry: (table for table, _ in giving.get(entry, ())), steps)
        rows: dict[Compiled, list[_Row]] = {entry: [] for entry in reached}
        for _, (table, row) in zip(
            range(steps), (pair for entry in reached for pair in giving.get(entry, ())), strict=False
        ):
            rows[table].append(row)
        misses = {item: 0.0}
        for table in reached:
            for group in components(table, lambda entry: (row.gives for row in rows[entry]), misses):
                misses |= dict.fromkeys(group, 1.0)
                loops = len(group) > 1 or any(row.gives is group[0] for row in rows[group[0]])
                for _ in range(_MOST_ROUNDS if loops else 1):
                    before = [misses[member] for member in group]
                    for member in group:
                        misses[member] = _miss(member, rows[member], misses)
                is_exact &= not loops or all(old - misses[new] < 1e-6 for old, new in zip(before, group, strict=True))
        return {table: Chance(1 - misses[table], is_exact) for table in reached[1:] if misses[table] != 1}


def shares(table: Compiled) -> Iterator[tuple[bool, float, Mapping[str, Any]]]:
    """Each row of a treasure, with whether it is drawn, and its chance on one draw or else on one roll."""
    for row in table.value.get("always", ()):
        yield False, row.get("percent", 100) / 100, row
    rows = table.value.get("entries", ())
    whole = sum(row.get("weight", 1) for row in rows)
    for row in rows:
        yield True, row.get("weight", 1) / whole, row


def likeliest_first(found: list[tuple[Compiled, Chance]]) -> list[tuple[Compiled, Chance]]:
    return sorted(found, key=lambda pair: (0 if math.isnan(pair[1].value) else -round(pair[1].value, 9), pair[0].id))


def _miss(table: Compiled, rows: list[_Row], misses: Mapping[Compiled, float]) -> float:
    """The chance that one roll of a table drops none of the item."""
    besides, in_a_draw = 1.0, 0.0
    for row in rows:
        hit = row.share * (1 - _every_time(misses[row.gives], row.quantity))
        if row.is_drawn:
            in_a_draw += hit
        else:
            besides *= 1 - hit
    return besides * (_every_time(1 - min(in_a_draw, 1), table.value.get("rolls", 1)) if in_a_draw else 1)


def _every_time(chance: float, times: float | str) -> float:
    """The chance that something happens on each of a rolled number of tries."""
    tries = spread((times,))
    if tries is None or tries.chances is None:
        return math.nan
    return sum(share * chance ** max(0, int(count)) for count, share in tries.chances.items())
