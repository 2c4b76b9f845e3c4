"""Sections for what an entry holds or drops, and the same figures for the pages of the items."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from markupsafe import Markup

from ....analysis.drops import Drop
from ....project.compilation import Compiled
from ....runtime._items.stacks import quantity_range
from ...render.context import Context
from ...render.formulas import LEVEL, by_level
from ...render.text import DASH, EMPTY, html, label, number, percent, span
from ...render.words import phrase, say, say_count
from ..card import Card, small
from ..relations import Heading, times_text
from . import _headings as headings

DROPPERS = ("monsters", "encounters", "characters")
# Many pages may repeat one long list, which is quadratic. So each page has a share of this many rows.
_MOST_ROWS_IN_ALL = 500_000
_LEAST_SHARE = 200
_STACK_FIELDS = ("id", "quantity", "minQuantity", "maxQuantity", "slot")


def add_stacks(card: Card, heading: str, kind: str, *keys: str) -> None:
    """The rows of one id are one line, with their total."""
    quantities: dict[Any, list[tuple[int, int]]] = defaultdict(list)
    notes: dict[Any, list[Markup]] = defaultdict(list)
    for key in keys:
        for stack in card.take(key, ()):
            quantities[stack.get("id")].append(quantity_range(stack))
            notes[stack.get("id")] += [html(label(stack["slot"]))] if isinstance(stack.get("slot"), str) else []
            shown = [name for name in _STACK_FIELDS if name != "slot" or isinstance(stack.get(name), str)]
            notes[stack.get("id")] += card.others(stack, (key,), shown)
    rows = []
    for key, each in quantities.items():
        total = [Markup(text)] if (text := times_text(each)) else []
        rows.append(card.links.mention(kind, key, icon=True) + small(total + notes[key]))
    if rows:
        card.section(heading, card.context.link_list(rows))


def add_treasure(card: Card, heading: str, lead: Markup) -> None:
    """A character's `treasure` is a field of the game's own, which counts if it names a treasure."""
    treasures, key = card.catalog.compilation.entries.get("treasures", {}), card.get("treasure")
    if isinstance(key, str) and (key in treasures or card.shape.child("treasure").link):
        card.facts.append(("Treasure", card.links.mention("treasures", card.take("treasure"))))
        if key in treasures and (drops := card.context.cached(drop_table, key, _share(card.context, *DROPPERS))):
            card.section(heading, lead, drops)


def drop_table(context: Context, treasure: str, most: int | None) -> Markup:
    items, drops = context.drops.items(treasure), context.drops
    follows_level = drops.depends_on_level(treasure)
    has_quantities = follows_level or any(drops.drop(treasure, item).most != 1 for item in items)
    rows: list[tuple[str, ...]] = []
    for item in items[:most]:
        chance = _figure(context, treasure, item, _chance)
        if not (follows_level or math.isnan(value := drops.drop(treasure, item).chance)):
            chance = context.macro("meter", value, chance)
        more = [_figure(context, treasure, item, each) for each in (_quantity, _mean) if has_quantities]
        rows.append((context.links.mention("items", item, icon=True), chance, *more))
    if not rows:
        return EMPTY
    before = say("For a finder at level {level}.", level=LEVEL) if follows_level else EMPTY
    after = EMPTY if drops.of(treasure).is_all else say("Rarer drops are in the tables that it rolls.")
    if rest := len(items) - len(rows):
        link = context.links.mention("treasures", treasure)
        after = say_count(
            "{count} more is listed in {treasure}.", "{count} more are listed in {treasure}.", rest, treasure=link
        )
    columns = ("Item", "Chance of at least one", *(("How many", "Mean") if has_quantities else ()))
    return _lead(before) + context.table(columns, rows) + _lead(after)


def drop_backlinks(context: Context, item: Compiled) -> Iterator[tuple[Heading, Compiled, str]]:
    """The monsters, encounters and treasures that can drop an item, likeliest first."""
    if not (tables := context.drops.sources(item.id)):
        return
    droppers, most = context.cached(_droppers), _share(context, "items")
    visible = [(table, key) for key in tables if (table := context.catalog.get("treasures", key))]
    holders = list(islice(((holder, key) for key in tables for holder in droppers.get(key, ())), most + 1))
    for heading, rows, cut in (
        (headings.DROPPED_BY, holders, "Dropped by (the {count} likeliest)"),
        (headings.FOUND_IN, visible, "Found in (the {count} likeliest)"),
    ):
        shown = heading._replace(text=say(cut, count=number(most))) if len(rows) > most else heading
        for holder, key in rows[:most]:
            note = context.cached(_note, key, item.id)
            yield shown, holder, say("{drop} from its treasure", drop=note) if holder.kind == "encounters" else note


def _share(context: Context, *kinds: str) -> int:
    pages = sum(len(context.catalog.entries.get(kind, ())) for kind in kinds)
    return max(_LEAST_SHARE, _MOST_ROWS_IN_ALL // (pages or 1))


def _droppers(context: Context) -> dict[str, list[Compiled]]:
    found = defaultdict(list)
    holders = (each for kind in DROPPERS for each in context.catalog.entries.get(kind, {}).values())
    for holder in sorted(holders, key=context.catalog.sort_key):
        if isinstance(key := holder.value.get("treasure"), str):
            found[key].append(holder)
    return found


def _note(context: Context, treasure: str, item: str) -> Markup:
    figure = _figure(context, treasure, item, _chance_and_quantity)
    if context.drops.depends_on_level(treasure):
        return say("{figure} at level {level}", figure=figure, level=LEVEL)
    return figure


def _figure(context: Context, treasure: str, item: str, text: Callable[[Drop], str]) -> Markup:
    if context.drops.depends_on_level(treasure):
        return by_level(context, lambda level: text(context.drops.drop(treasure, item, level)))
    return html(text(context.drops.drop(treasure, item)))


def _chance(drop: Drop) -> str:
    if math.isnan(drop.chance):
        return phrase("varies")
    return percent(drop.chance) if drop.is_exact else phrase("at least {chance}", chance=percent(drop.chance))


def _quantity(drop: Drop) -> str:
    """Where any drop."""
    if not drop.chance > 0:
        return DASH.unescape()
    if drop.most == math.inf:
        return phrase("{count} or more", count=number(drop.fewest))
    return span(drop.fewest, drop.most)


def _mean(drop: Drop) -> str:
    return number(drop.mean) if math.isfinite(drop.mean) else DASH.unescape()


def _chance_and_quantity(drop: Drop) -> str:
    if drop.chance > 0 and drop.most != 1:
        return phrase("{chance} \N{MULTIPLICATION SIGN}{quantity}", chance=_chance(drop), quantity=_quantity(drop))
    return _chance(drop)


def _lead(text: Markup) -> Markup:
    return Markup(f'<p class="lead">{text}</p>') if text else EMPTY
