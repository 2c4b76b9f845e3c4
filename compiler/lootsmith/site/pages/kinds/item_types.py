"""The pages of item types, each of which lists its items."""

from functools import partial

from markupsafe import Markup

from ....project.compilation import Compiled
from ...index.catalog import name_of
from ...render.context import Context
from ...render.listing import listing
from ...render.words import say_count
from ..card import Card
from ..columns import fixed_columns
from ..kind_page import KindPage, Tile
from ._item_lists import item_columns, items_by_type, type_sizes
from ._item_text import slot_choice, slot_names


def _fill_card(card: Card) -> None:
    if names := slot_names(card.take("slots", ())):
        card.facts.append(("Slot", slot_choice(names)))


def _list_items(context: Context, item_type: Compiled) -> Markup:
    items = context.cached(items_by_type).get(item_type.id, ())
    return listing(context, "items", items, partial(item_columns, with_type=False), can_compare=True)


def _home_tiles(context: Context) -> list[Tile]:
    catalog = context.catalog
    return [
        (name_of(each), catalog.path(each), catalog.icon(each), say_count("{count} item", "{count} items", size))
        for each, size in type_sizes(context)
    ]


PAGE = KindPage(
    "itemTypes",
    menu_position=140,
    fill_card=_fill_card,
    entry_listing=_list_items,
    columns=fixed_columns({}),
    home_sections={"Items by type": _home_tiles},
)
