"""The pages of shops."""

from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime.shops import BUYS_AT, stock_row
from ...render.context import Context
from ...render.text import DASH, number
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation, record_at


def _fill_card(card: Card) -> None:
    links, rows = card.links, []
    for line in map(stock_row, card.take("stock", ())):
        item = card.catalog.get("items", line.get("id"))
        price = line.get("price", item.value.get("cost")) if item else None
        rows.append((
            links.mention("items", line.get("id"), icon=True),
            DASH if price is None else links.price(price),
            number(line["quantity"]) if "quantity" in line else "Always",
        ))  # fmt: skip
    card.stats += [("Wares", number(len(rows))), ("Buys at", f"{number(card.take('buysAt', BUYS_AT) * 100)}%")]
    if rows:
        card.section("For sale", card.context.table(("Item", "Price", "In stock"), rows))


def _price_note(context: Context, holder: Compiled, path: Steps, target: Compiled) -> str:
    price = record_at(holder, path).get("price", target.value.get("cost"))
    return "" if price is None else context.links.price(price)


PAGE = KindPage(
    "shops",
    menu_position=60,
    fill_card=_fill_card,
    relations=(Relation(Heading(10, "Sold at"), ("stock",), _price_note),),
)
