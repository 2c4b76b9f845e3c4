"""The chance that a treasure drops at least one of an item, nested tables included.

The search goes up from the item, so it reads only the rows that can lead to it, however long the tables are.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime._items.treasure_rows import Row, Table, table_of, times
from .amounts import range_of, spread, with_constants
from .graphs import breadth_first, ordered_groups

_MOST_STEPS = 60  # Of nesting followed from one item or one table. Past it a chance is a lower bound.
_MOST_ROUNDS = 40  # Times that tables which roll each other are gone round.


class Chance(NamedTuple):
    value: float  # NaN where it depends on who finds the treasure.
    is_exact: bool


class Share(NamedTuple):
    """A row's chance: on one draw if it is drawn, and otherwise on one roll of its table."""

    is_drawn: bool
    chance: float
    row: Row


class _Link(NamedTuple):
    table: Compiled
    share: Share
    gives: Compiled


def treasure_tables(game: Compilation) -> dict[str, Table]:
    def known(treasure: Compiled) -> Table:
        always, entries, rolls = table_of(treasure.value)
        rows = (
            [row._replace(quantity=with_constants(row.quantity, game.project)) for row in each]
            for each in (always, entries)
        )
        return Table(next(rows), next(rows), with_constants(rolls, game.project))

    return {key: known(treasure) for key, treasure in game.entries.get("treasures", {}).items()}


def shares(table: Table) -> Iterator[Share]:
    yield from (Share(False, row.odds / 100, row) for row in table.always)
    whole = sum(row.odds for row in table.entries)
    yield from (Share(True, row.odds / whole, row) for row in table.entries)


def can_drop(table: Table, section: str, index: int) -> bool:
    """Whether a row under `always` or `entries` ever gives anything, at any level."""
    is_drawn = section == "entries"
    row = (table.entries if is_drawn else table.always)[index]
    counts = map(range_of, (row.quantity, table.rolls if is_drawn else 1))
    return row.odds > 0 and all(count is None or times(count[1]) for count in counts)


def rows_are_drop_chances(table: Table) -> bool:
    """Whether each row's own chance is its item's chance to drop: one draw, one row an item, and never none of it."""
    rows = [row for row in (*table.always, *table.entries) if row.kind]
    never_none = all((count := range_of(row.quantity)) and times(count[0]) for row in rows)
    is_flat = len({row.id for row in rows if row.kind == "items"}) == len(rows)
    return table.rolls == 1 and is_flat and never_none


def likeliest_first(found: list[tuple[Compiled, Chance]]) -> list[tuple[Compiled, Chance]]:
    return sorted(found, key=lambda pair: (0 if math.isnan(pair[1].value) else -round(pair[1].value, 9), pair[0].id))


class Drops:
    def __init__(self, game: Compilation) -> None:
        self._treasures = game.entries.get("treasures", {})
        self._tables = game.cached(treasure_tables)
        self._links_to: dict[Compiled, list[_Link]] = defaultdict(list)
        self._gives: dict[Compiled, list[Compiled]] = defaultdict(list)
        self._sources: dict[Compiled, dict[Compiled, Chance]] = {}
        for treasure in self._treasures.values():
            for share in shares(self._tables[treasure.id]):
                if gives := game.entries.get(share.row.kind, {}).get(share.row.id):
                    self._links_to[gives].append(_Link(treasure, share, gives))
                    self._gives[treasure].append(gives)

    def sources(self, item: Compiled) -> dict[Compiled, Chance]:
        """The treasures that can drop an item."""
        if item not in self._links_to:
            return {}
        if item not in self._sources:
            self._sources[item] = self._search(item)
        return self._sources[item]

    def items(self, treasure: Compiled) -> tuple[list[tuple[Compiled, Chance]], bool]:
        """The items that a treasure can drop, likeliest first, and whether those are all."""
        reached, is_all = breadth_first([treasure], lambda entry: self._gives.get(entry, ()), _MOST_STEPS)
        items = [entry for entry in reached if entry.kind == "items"]
        found = [(item, self.sources(item)[treasure]) for item in items if treasure in self.sources(item)]
        return likeliest_first(found), is_all

    @cached_property
    def _order(self) -> dict[Compiled, tuple[int, int]]:
        """Each table's group and its place in that. A table comes after those that it rolls."""
        links = {
            key: [inner.id for inner in self._gives.get(treasure, ()) if inner.kind == "treasures"]
            for key, treasure in self._treasures.items()
        }
        groups = enumerate(ordered_groups(links))
        return {self._treasures[key]: (number, place) for number, group in groups for place, key in enumerate(group)}

    def _search(self, item: Compiled) -> dict[Compiled, Chance]:
        links_to, order = self._links_to, self._order
        steps = _MOST_STEPS + len(links_to[item])
        reached, is_exact = breadth_first([item], lambda entry: (link.table for link in links_to.get(entry, ())), steps)
        links: dict[Compiled, list[_Link]] = {table: [] for table in reached[1:]}
        for link in islice((link for entry in reached for link in links_to.get(entry, ())), steps):
            links[link.table].append(link)
        misses = {item: 0.0} | dict.fromkeys(links, 1.0)
        for _, members in groupby(sorted(links, key=order.__getitem__), lambda table: order[table][0]):
            group = list(members)
            loops = len(group) > 1 or any(link.gives is group[0] for link in links[group[0]])
            for _ in range(_MOST_ROUNDS if loops else 1):
                before = [misses[member] for member in group]
                for member in group:
                    misses[member] = _miss(self._tables[member.id], links[member], misses)
            is_exact &= not loops or all(old - misses[new] < 1e-6 for old, new in zip(before, group, strict=True))
        return {table: Chance(1 - misses[table], is_exact) for table in links if misses[table] != 1}


def _miss(table: Table, links: list[_Link], misses: Mapping[Compiled, float]) -> float:
    """The chance that one roll of a table drops none of the item."""
    besides, in_a_draw = 1.0, 0.0
    for _, share, gives in links:
        hit = share.chance * (1 - _every_time(misses[gives], share.row.quantity))
        if share.is_drawn:
            in_a_draw += hit
        else:
            besides *= 1 - hit
    return besides * (_every_time(1 - min(in_a_draw, 1), table.rolls) if in_a_draw else 1)


def _every_time(chance: float, count: float | str) -> float:
    """The chance that something happens on each of a rolled number of tries."""
    tries = spread((count,))
    if tries is None or tries.chances is None:
        return math.nan
    return sum(share * chance ** times(total) for total, share in tries.chances.items())
