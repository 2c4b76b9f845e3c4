"""The pages of shops."""

from ....analysis.references import is_row_id
from ....analysis.shops import listings
from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._items.prices import buys_at
from ...render.context import Context
from ...render.text import DASH, number
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation


def _fill_card(card: Card) -> None:
    links, rows = card.links, []
    for listing in card.catalog.compilation.cached(listings)[card.entry].values():
        item_id, quantity = listing.row.id, listing.row.quantity
        price = listing.price() if card.catalog.get("items", item_id) else None
        rows.append((
            links.mention("items", item_id or None, icon=True),
            DASH if price is None else links.price(price),
            "Always" if quantity is None else number(quantity),
        ))  # fmt: skip
    for key in ("stock", "buysAt"):
        card.take(key)
    card.stats += [("Wares", number(len(rows))), ("Buys at", f"{number(buys_at(card.entry.value) * 100)}%")]
    if rows:
        card.section("For sale", card.context.table(("Item", "Price", "In stock"), rows))


def _price_note(context: Context, shop: Compiled, _path: Steps, item: Compiled) -> str:
    price = context.catalog.compilation.cached(listings)[shop][item.id].price()
    return "" if price is None else context.links.price(price)


PAGE = KindPage(
    "shops",
    menu_position=60,
    fill_card=_fill_card,
    relations=(Relation(Heading(10, "Sold at"), ("stock",), _price_note, when=lambda _, path: is_row_id(path)),),
)
