"""Sections for what an entry drops, and the same figures for the pages of the items."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from markupsafe import Markup

from ....analysis.drops import DROPPERS, Drop, droppers
from ....project.compilation import Compiled
from ...render.context import Context
from ...render.formulas import LEVEL, by_level
from ...render.text import DASH, EMPTY, html, join, number, percent, span
from ...render.words import phrase, say, say_count
from ..card import Card, small
from ..relations import Heading
from . import _headings as headings


def add_treasure(card: Card, heading: str, lead: Markup) -> None:
    """A character's `treasure` is a field of the game's own, which counts if it names a treasure."""
    treasures, key = card.catalog.compilation.entries.get("treasures", {}), card.get("treasure")
    if isinstance(key, str) and (key in treasures or card.shape.child("treasure").link):
        card.facts.append(("Treasure", card.links.mention("treasures", card.take("treasure"))))
        most = card.context.drops.most_rows(_pages(card.context, *DROPPERS), card.context.drops.depends_on_level(key))
        if key in treasures and (drops := card.context.cached(drop_table, key, most)):
            card.section(heading, lead, drops)


def drop_table(context: Context, treasure: str, most: int | None) -> Markup:
    items, drops = context.drops.items(treasure), context.drops
    is_by_level = drops.depends_on_level(treasure)
    has_quantities = is_by_level or any(drops.drop(treasure, item).most != 1 for item in items)
    rows: list[tuple[str, ...]] = []
    for item in items[:most]:
        chance = _figure(context, treasure, item, _chance)
        if not (is_by_level or math.isnan(value := drops.drop(treasure, item).chance)):
            chance = context.macro("meter", value, chance)
        more = [_figure(context, treasure, item, each) for each in (_quantity, _mean) if has_quantities]
        start = drops.first_level(treasure, item)
        notes = [say("from level {level}", level=start)] if start > 1 else []
        rows.append((context.links.mention("items", item, icon=True) + small(notes), chance, *more))
    if not rows:
        return EMPTY
    before = say("For a finder at level {level}.", level=LEVEL) if is_by_level else EMPTY
    after = EMPTY if drops.of(treasure).is_complete else say("The tables that it rolls may drop more.")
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
    by_treasure = context.cached(_visible_droppers)
    most = context.drops.most_rows(_pages(context, "items"), any(map(context.drops.depends_on_level, tables)))
    visible = [(table, key) for key in tables if (table := context.catalog.get("treasures", key))]
    holders = list(islice(((holder, key) for key in tables for holder in by_treasure.get(key, ())), most + 1))
    for heading, rows, cut in (
        (headings.DROPPED_BY, holders, "Dropped by (the {count} likeliest)"),
        (headings.FOUND_IN, visible, "Found in (the {count} likeliest)"),
    ):
        shown = heading._replace(text=say(cut, count=number(most))) if len(rows) > most else heading
        for holder, key in rows[:most]:
            note = context.cached(_note, key, item.id)
            yield shown, holder, say("{drop} from its treasure", drop=note) if holder.kind == "encounters" else note


def _pages(context: Context, *kinds: str) -> int:
    return sum(len(context.catalog.entries.get(kind, ())) for kind in kinds)


def _visible_droppers(context: Context) -> dict[str, list[Compiled]]:
    catalog = context.catalog
    return {
        key: sorted((each for each in holders if catalog.get(each.kind, each.id)), key=catalog.sort_key)
        for key, holders in droppers(catalog.compilation).items()
    }


def _note(context: Context, treasure: str, item: str) -> Markup:
    figure = _figure(context, treasure, item, _chance_and_quantity)
    if context.drops.depends_on_level(treasure):
        figure = say("{figure} at level {level}", figure=figure, level=LEVEL)
    if (start := context.drops.first_level(treasure, item)) > 1:
        figure = join((say("from level {level}", level=start), figure), " &middot; ")
    return figure


def _figure(context: Context, treasure: str, item: str, text: Callable[[Drop], str]) -> Markup:
    if context.drops.depends_on_level(treasure):
        return by_level(context, lambda level: text(context.drops.drop(treasure, item, level)))
    return html(text(context.drops.drop(treasure, item)))


def _chance(drop: Drop) -> str:
    if math.isnan(drop.chance):
        return phrase("varies")
    chance = percent(drop.chance)
    return chance if drop.is_exact or drop.is_certain else phrase("at least {chance}", chance=chance)


def _quantity(drop: Drop) -> str:
    """Where any drop."""
    if not drop.chance > 0:
        return DASH.unescape()
    if drop.most == math.inf or not drop.is_exact:
        return phrase("{count} or more", count=number(drop.fewest))
    return span(drop.fewest, drop.most)


def _mean(drop: Drop) -> str:
    if not math.isfinite(drop.mean):
        return DASH.unescape()
    return number(drop.mean) if drop.is_exact else phrase("{count} or more", count=number(drop.mean))


def _chance_and_quantity(drop: Drop) -> str:
    if drop.chance > 0 and drop.most != 1:
        return phrase("{chance} \N{MULTIPLICATION SIGN}{quantity}", chance=_chance(drop), quantity=_quantity(drop))
    return _chance(drop)


def _lead(text: Markup) -> Markup:
    return Markup(f'<p class="lead">{text}</p>') if text else EMPTY
