"""Lists of items, shared by the list of all items and each item type's page."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from ....analysis.attacks import Attack
from ....project.compilation import Compiled
from ...render.context import Context
from ...render.formulas import assuming
from ...render.listing import Column
from ...render.text import html, number, rounded
from ...render.words import word
from ..columns import attribute_column, telling_attributes
from ._item_text import slot_text


def item_columns(context: Context, _kind: str, sample: Sequence[Compiled], with_type: bool = True) -> list[Column]:
    links = context.links

    def item_type(item: Compiled) -> Markup | None:
        return links.mention("itemTypes", item.value["type"]) if "type" in item.value else None

    def damage(item: Compiled) -> float | Markup | None:
        return context.cached(_mean_damage, context.attack(item))

    def bonuses(item: Compiled) -> Mapping[str, Any]:
        played: Mapping[str, Any] = context.idle.played(item).get("attributes", {})
        return played

    attributes = telling_attributes(list(map(bonuses, sample)))[: 3 if with_type else 4]
    return [
        *([Column("type", word("Type"), False, True, item_type)] if with_type else []),
        Column("slot", word("Slot"), False, True, lambda item: html(slot_text(context, item)) or None),
        Column("cost", word("Cost"), True, True, lambda item: item.value.get("cost")),
        Column("damage", word("Mean damage"), True, True, damage),
        *(attribute_column(context, key, bonuses) for key in attributes),
    ]


def _mean_damage(_context: Context, attack: Attack) -> float | Markup | None:
    if (totals := attack.damage) is None:
        return None
    if note := assuming("", *totals.amounts, level="1").strip():
        return Markup("{}<small> {}</small>").format(number(totals.mean), note)
    return rounded(totals.mean)


def items_by_type(context: Context) -> dict[str, list[Compiled]]:
    by_type: dict[str, list[Compiled]] = {}
    for item in context.catalog.entries.get("items", {}).values():
        by_type.setdefault(item.value.get("type", ""), []).append(item)
    return by_type


def type_sizes(context: Context) -> list[tuple[Compiled, int]]:
    """Each item type that has items, with how many, the largest first."""
    sizes = [
        (context.catalog.get("itemTypes", key), len(items)) for key, items in context.cached(items_by_type).items()
    ]
    return sorted(((each, size) for each, size in sizes if each), key=lambda pair: (-pair[1], pair[0].id))
