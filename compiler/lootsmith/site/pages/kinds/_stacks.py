"""A section for the stacks of items or monsters that an entry holds."""

from collections import defaultdict
from typing import Any

from markupsafe import Markup

from ....runtime._items.stacks import quantity_range
from ...render.text import html, label
from ..card import Card, small
from ..relations import times_text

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
