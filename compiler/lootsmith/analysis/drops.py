"""What one roll of a treasure drops, nested tables included: the chance of each item, and how many of it.

Each table is worked out once, from the tables that it rolls. What can drop an item is read from those same results, so
a treasure's figures and an item's cannot differ.
"""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime._items.treasure_rows import Row, Table, table_of, times
from .amounts import depends_on_level, is_cut_off, range_of, spread, with_constants
from .graphs import is_circle, ordered_groups
from .levels import figure_levels

# Many tables or pages may repeat one long list of drops, which is quadratic. So they share this many figures.
_MOST_FIGURES = 500_000
_LEAST_FIGURES, _LEAST_ROWS = 200, 10  # For each of them.
DROPPERS = ("monsters", "encounters", "characters")
_CIRCLE_STEPS = 2_000  # Tables worked out in going round one circle of them.
_SETTLED = 1e-9


class Drop(NamedTuple):
    """How many of one item something gives."""

    chance: float  # Of at least one. NaN where it depends on more than the finder's level.
    mean: float
    fewest: float  # Where it gives any.
    most: float
    is_certain: bool = False
    is_exact: bool = True  # Otherwise its figures are lower bounds.


NEVER = Drop(0, 0, math.inf, 0)
_ONE = Drop(1, 1, 1, 1, True)
_UNKNOWN = Drop(math.nan, math.nan, 1, math.inf)


class Share(NamedTuple):
    """A row's chance: on one draw if it is drawn, and otherwise on one roll of its table."""

    is_drawn: bool
    chance: float
    row: Row


class Yield(NamedTuple):
    items: dict[str, Drop]  # By id.
    is_complete: bool  # False if some were left out, for being rare or in a table whose contents are not known.


def treasure_tables(game: Compilation) -> dict[str, Table]:
    def known(treasure: Compiled) -> Table:
        always, entries, rolls = table_of(treasure.value)
        rows = (
            [row._replace(quantity=with_constants(row.quantity, game.project)) for row in each]
            for each in (always, entries)
        )
        return Table(next(rows), next(rows), with_constants(rolls, game.project))

    return {key: known(treasure) for key, treasure in game.entries.get("treasures", {}).items()}


def droppers(game: Compilation) -> dict[str, list[Compiled]]:
    """By treasure, what drops it."""
    found = defaultdict(list)
    for holder in (each for kind in DROPPERS for each in game.entries.get(kind, {}).values()):
        if isinstance(key := holder.value.get("treasure"), str):
            found[key].append(holder)
    return found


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


class Drops:
    """Treasures and items are given by id, and a level is that of whoever finds the treasure."""

    def __init__(self, game: Compilation, unknown: Iterable[str] = ()) -> None:
        """The `unknown` treasures may hold anything, so the figures of a table that rolls one are lower bounds."""
        self._levels = game.cached(figure_levels)
        self._tables = tables = game.cached(treasure_tables)
        known: dict[str, Container[str]] = {"items": game.entries.get("items", {}), "treasures": tables, "": ()}
        self._shares = {
            key: [share for share in shares(table) if share.chance and share.row.id in known[share.row.kind]]
            for key, table in tables.items()
        }
        self._nested = {
            key: [share.row.id for share in rows if share.row.kind == "treasures"] for key, rows in self._shares.items()
        }
        self.nesting = sum(map(bool, self._nested.values()))  # How many tables roll another.
        self._groups = ordered_groups(self._nested)
        self._group_of = {key: number for number, group in enumerate(self._groups) for key in group}
        self._yields: dict[tuple[str, int], Yield] = {(key, 1): Yield({}, False) for key in unknown}
        self._by_level: set[str] = set()
        for group in self._groups:
            if any(map(self._reads_level, group)):
                self._by_level.update(group)

    def depends_on_level(self, treasure: str) -> bool:
        return treasure in self._by_level

    def most_rows(self, lists: int, is_by_level: bool) -> int:
        """How long each of that many lists of drops may be. A row that follows the level has figures for each level."""
        figures = max(_LEAST_FIGURES, _MOST_FIGURES // (lists or 1))
        return max(_LEAST_ROWS, figures // len(self._levels)) if is_by_level else figures

    def of(self, treasure: str, level: int = 1) -> Yield:
        if self._key(treasure, level) not in self._yields:
            for number in self._missing_groups(treasure, level):
                self._work_out(self._groups[number], level)
        return self._yields[self._key(treasure, level)]

    def drop(self, treasure: str, item: str, level: int = 1) -> Drop:
        return self.of(treasure, level).items.get(item, NEVER)

    def first_level(self, treasure: str, item: str) -> int:
        """The lowest at which one of its `items` can drop."""
        return next(level for level in self._levels if item in self.of(treasure, level).items)

    def items(self, treasure: str) -> list[str]:
        """Those that it can drop at any level, likeliest first."""
        found: dict[str, None] = {}
        for level in self._levels if treasure in self._by_level else (1,):
            found |= dict.fromkeys(_likeliest_first(self.of(treasure, level).items))
        return list(found)

    def sources(self, item: str) -> list[str]:
        """The treasures that can drop it at any level, likeliest first."""
        return _likeliest_first({key: self.drop(key, item) for key in self._treasures_by_item.get(item, ())})

    @cached_property
    def _treasures_by_item(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for treasure in self._tables:
            for item in self.items(treasure):
                found[item].append(treasure)
        return found

    def _reads_level(self, treasure: str) -> bool:
        counts = self._tables[treasure].rolls, *(share.row.quantity for share in self._shares[treasure])
        return depends_on_level(counts) or not self._by_level.isdisjoint(self._nested[treasure])

    def _key(self, treasure: str, level: int) -> tuple[str, int]:
        return treasure, level if treasure in self._by_level else 1

    def _missing_groups(self, treasure: str, level: int) -> list[int]:
        """Those that a treasure needs and that are not worked out yet, each after all that it rolls."""
        waiting, seen = [treasure], {treasure}
        for key in waiting:
            for inner in self._nested[key]:
                if inner not in seen and self._key(inner, level) not in self._yields:
                    seen.add(inner)
                    waiting.append(inner)
        return sorted({self._group_of[key] for key in waiting})

    def _work_out(self, group: list[str], level: int) -> None:
        if not is_circle(group, self._nested):
            self._yields[self._key(group[0], level)] = self._one_table(group[0], level)
            return
        # Tables that roll each other start as empty, and are gone round until their figures stop rising.
        keys, yields = [self._key(key, level) for key in group], self._yields
        yields.update(dict.fromkeys(keys, Yield({}, True)))
        for _ in range(max(3, _CIRCLE_STEPS // len(group))):
            before = [yields[key].items for key in keys]
            for key in keys:
                yields[key] = self._one_table(key[0], level)
            if is_settled := all(_is_settled(old, yields[key].items) for old, key in zip(before, keys, strict=True)):
                break
        for old, key in zip(before, keys, strict=True):
            for item, drop in yields[key].items.items():
                most = math.inf if drop.most > old.get(item, NEVER).most or drop.most > 2**53 else drop.most
                yields[key].items[item] = drop._replace(most=most, is_exact=drop.is_exact and is_settled)

    def _one_table(self, treasure: str, level: int) -> Yield:
        table, own, partial = self._tables[treasure], set(), []
        besides: dict[str, Drop] = {}
        in_a_draw: dict[str, list[tuple[float, Drop]]] = defaultdict(list)
        for is_drawn, chance, row in self._shares[treasure]:
            if row.kind == "items":
                own.add(row.id)
                given = {row.id: _ONE}
            else:
                given, is_complete = self._yields[self._key(row.id, level)]
                partial += [] if is_complete else [given]
            for item, one in given.items():
                drop = _repeated(one, row.quantity, level)
                if is_drawn:
                    in_a_draw[item].append((chance, drop))
                else:
                    besides[item] = _both(besides.get(item, NEVER), _either([(chance, drop)], chance >= 1))
        for item, rows in in_a_draw.items():
            drawn = _repeated(_either(rows, len(rows) == len(table.entries)), table.rolls, level)
            besides[item] = _both(besides.get(item, NEVER), drawn)
        items = {item: drop for item, drop in besides.items() if drop.chance != 0}
        for item in (item for given in partial for item in items if item not in given):
            items[item] = items[item]._replace(is_exact=False)
        nested = {item: drop for item, drop in items.items() if item not in own}
        most = self.most_rows(self.nesting, treasure in self._by_level)
        rarest = _likeliest_first(nested)[most:] if len(nested) > most else []
        for item in rarest:
            del items[item]
        return Yield(items, not (partial or rarest))


def _likeliest_first(drops: Mapping[str, Drop]) -> list[str]:
    return sorted(drops, key=lambda key: (0 if math.isnan(chance := drops[key].chance) else -round(chance, 9), key))


def _is_settled(old: Mapping[str, Drop], new: Mapping[str, Drop]) -> bool:
    def has_risen(before: Drop, after: Drop) -> bool:
        return after.chance - before.chance > _SETTLED or after.mean - before.mean > _SETTLED

    return old.keys() == new.keys() and not any(has_risen(old[item], new[item]) for item in new)


def _both(one: Drop, other: Drop) -> Drop:
    """The sum of two that are rolled apart."""
    if one.chance == 0 or other.chance == 0:
        return other if one.chance == 0 else one
    certain = [drop.fewest for drop in (one, other) if drop.is_certain]
    return Drop(
        1 - (1 - one.chance) * (1 - other.chance),
        one.mean + other.mean,
        sum(certain) or min(one.fewest, other.fewest),
        one.most + other.most,
        bool(certain),
        one.is_exact and other.is_exact,
    )


def _either(choices: list[tuple[float, Drop]], is_every_choice: bool) -> Drop:
    """One of several, each with its share. Any other choice gives none."""
    chance = mean = most = 0.0
    fewest, is_certain, is_exact = math.inf, is_every_choice, True
    for share, drop in choices:
        chance, mean = chance + share * drop.chance, mean + share * drop.mean
        fewest, most = min(fewest, drop.fewest), max(most, drop.most)
        is_certain, is_exact = is_certain and drop.is_certain, is_exact and drop.is_exact
    return Drop(min(chance, 1), mean, fewest, most, is_certain, is_exact)


@lru_cache(8192)
def _repeated(drop: Drop, count: float | str, level: int) -> Drop:
    """The sum of a rolled number of tries."""
    rolled = spread((count,), level)
    if rolled is None or rolled.chances is None:
        return _UNKNOWN if drop.chance else NEVER
    tries = [(times(total), share) for total, share in rolled.chances.items() if times(total)]
    if not tries or drop.chance == 0:
        return NEVER
    return Drop(
        min(sum(share * (1 - (1 - drop.chance) ** number) for number, share in tries), 1),
        drop.mean * sum(share * number for number, share in tries),
        drop.fewest * min(tries)[0] if drop.is_certain else drop.fewest,
        math.inf if is_cut_off((count,)) else float(drop.most) * max(tries)[0],
        drop.is_certain and len(tries) == len(rolled.chances),
        drop.is_exact,
    )
