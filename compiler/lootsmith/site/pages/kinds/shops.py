"""The pages of shops."""

from collections.abc import Sequence

from markupsafe import Markup

from ....analysis.shops import Listing, listings
from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._items.prices import buys_at
from ...render.context import Context
from ...render.namesakes import namesake_note
from ...render.text import DASH, amount, html, number, percentage
from ...render.words import say, word
from ..card import Card, small
from ..kind_page import KindPage
from ..relations import Heading, Relation


def _fill_card(card: Card) -> None:
    links, listed = card.links, card.catalog.compilation.cached(listings)[card.entry]
    card.take("stock")
    card.take("buysAt")
    rows: dict[bool, list[tuple[str, ...]]] = {True: [], False: []}
    for listing in listed.values():
        item_id, quantity, _, place = listing.row
        written = card.entry.value["stock"][place]
        notes = card.others(written, ("stock",), ("id", "price", "quantity")) if isinstance(written, dict) else []
        if (item := card.catalog.get("items", item_id)) and (note := namesake_note(card.context, item)):
            notes.insert(0, html(note))
        rows[listing.can_be_bought].append((
            links.mention("items", item_id or None, icon=True) + small(notes),
            _price(card.context, listing) if item else DASH,
            word("Always") if quantity is None else number(quantity),
        ))  # fmt: skip
    card.stats += [("Wares", number(len(rows[True]))), ("Buys at", percentage(buys_at(card.entry.value) * 100))]
    for is_sold, heading in ((True, "For sale"), (False, "Cannot be bought")):
        if rows[is_sold]:
            card.section(heading, card.context.table(("Item", "Price", "In stock"), rows[is_sold]))


def _price(context: Context, listing: Listing) -> Markup:
    price = listing.price()
    if price is None or listing.each is None:
        return DASH if listing.row.price is None else context.links.price(listing.row.price)
    notes = [] if price == listing.each else [say("{price} each, rounded up", price=amount(listing.each))]
    return context.links.price(price) + small(notes)


def _price_note(context: Context, shop: Compiled, _paths: Sequence[Steps], item: Compiled) -> str:
    price = context.catalog.compilation.cached(listings)[shop][item.id].price()
    return "" if price is None else context.links.price(price)


PAGE = KindPage(
    "shops",
    menu_position=60,
    fill_card=_fill_card,
    relations=(Relation(Heading(10, "Sold at"), ("stock",), _price_note),),
)
