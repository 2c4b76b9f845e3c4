"""What a shop stocks, asks and pays. `currency` is the id of the project's coin, or None if it has none."""

import math
from fractions import Fraction
from typing import NamedTuple

from .._data.entries import Entry
from .._data.numbers import tidy

_BUYS_AT = 0.5


class StockRow(NamedTuple):
    id: str
    quantity: int | None  # None if it never runs out.
    price: float | None  # None if the item's cost is its price.
    place: int  # In the shop's `stock`.


def stock_rows(shop: Entry) -> list[StockRow]:
    """The rows as written. A bare id stands for a row with only that id."""
    rows: list[Entry] = [{"id": row} if isinstance(row, str) else row for row in shop.get("stock", ())]
    return [StockRow(row.get("id", ""), row.get("quantity"), row.get("price"), place) for place, row in enumerate(rows)]


def stock(shop: Entry) -> dict[str, StockRow]:
    """The row of each item. Of two rows for one item, the last counts."""
    return {row.id: row for row in stock_rows(shop)}


def buys_at(shop: Entry) -> float:
    """The share of an item's cost that the shop pays for it."""
    share: float = shop.get("buysAt", _BUYS_AT)
    return share


def unit_price(item: Entry, currency: str | None, row: StockRow | None = None) -> float | None:
    """What one is worth before any rounding. None for an item with no price and for the coin, which are not traded."""
    if currency and item.get("id") == currency:
        return None
    return item.get("cost") if row is None or row.price is None else row.price


def asked(each: float, quantity: int, currency: str | None) -> float:
    """What a shop asks for several at once. Coins are whole, so with a currency this rounds up."""
    total = exact(each) * quantity
    return math.ceil(total) if currency else tidy(float(total))


def offered(shop: Entry, each: float, quantity: int, currency: str | None) -> float:
    """What a shop pays for several at once. With a currency this rounds down."""
    total = exact(each) * quantity * exact(buys_at(shop))
    return math.floor(total) if currency else tidy(float(total))


def exact(number: float) -> Fraction:
    """The decimal as it was written, so that 30 at 0.1 each costs 3 coins and not a hair more."""
    return Fraction(str(number))
