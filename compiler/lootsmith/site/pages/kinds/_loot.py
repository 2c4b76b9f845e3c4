"""Sections for what an entry holds or drops, shared by creatures, encounters and treasures."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from ....project.compilation import Compiled
from ....runtime._items.stacks import quantity_range
from ...render.context import Context
from ...render.text import EMPTY, drop_chance, html, join, label, span
from ..card import Card


def add_stacks(card: Card, heading: str, kind: str, stacks: Sequence[Mapping[str, Any]]) -> None:
    rows = []
    for stack in stacks:
        quantity, slot = span(*quantity_range(stack)), stack.get("slot", "")
        notes = [html(label(slot))] if slot and not card.catalog.redactor.hides_in_field("items", "slot", slot) else []
        notes += [Markup("&times;{}").format(quantity)] if quantity != "1" else []
        rows.append(f"{card.links.mention(kind, stack.get('id'), icon=True)} <small>{join(notes)}</small>")
    if rows:
        card.section(heading, card.context.link_list(rows))


def add_treasure(card: Card, heading: str, lead: Markup) -> None:
    if (table_id := card.take("treasure")) is not None:
        card.facts.append(("Treasure", card.links.mention("treasures", table_id)))
        if table := card.catalog.compilation.entries.get("treasures", {}).get(table_id):
            drops = card.context.cached(drop_table, table)
            card.section(heading, lead if drops else EMPTY, drops)


def drop_table(context: Context, table: Compiled) -> Markup:
    found, is_all = context.drops.items(table)
    rows = [
        (context.links.mention("items", item.id, icon=True), context.macro("meter", chance.value, drop_chance(chance)))
        for item, chance in found
    ]
    rows += [] if is_all else [(Markup("More, in {}").format(context.links.mention("treasures", table.id)), EMPTY)]
    return context.table(("Item", "Chance of at least one"), rows) if rows else EMPTY
