"""Buying and selling, paid in the project's currency item if it has one, and otherwise in the character's `money`."""

import math
from fractions import Fraction
from typing import Any

from . import items
from ._core.operations import tidy
from ._data import entries, paths
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError
from ._items import stacks

__all__ = ["CannotAffordError", "NotForSaleError", "Shop", "create"]

BUYS_AT = 0.5


class NotForSaleError(LootsmithError):
    """The shop does not have that many of the item, or the item has no price."""


class CannotAffordError(LootsmithError):
    """The character has too little money."""


class Shop:
    """`stock` maps each item on sale to how many are left, or to None if it never runs out."""

    def __init__(self, entry: Entry, content: Catalog) -> None:
        self.entry = entry
        self._content = content
        self._currency = entries.currency(content)
        written = map(stock_row, entry.get("stock", ()))
        rows = {row["id"]: row for row in written}  # Of two rows for one item, the last counts.
        self.stock: dict[str, int | None] = {key: row.get("quantity") for key, row in rows.items()}
        self._prices = {key: row["price"] for key, row in rows.items() if "price" in row}

    def price(self, item_id: str, quantity: int = 1) -> float:
        """What the shop asks. Coins are whole, so with a currency item this rounds up."""
        if item_id not in self.stock:
            raise NotForSaleError(f"{entries.title(self.entry)} does not sell {item_id!r}.")
        item = items.create(self._content, item_id, identified=True)
        total = self._worth(item, self._prices.get(item_id, item.get("cost")), quantity)
        return math.ceil(total) if self._currency else tidy(float(total))

    def offer(self, item: Entry, quantity: int = 1) -> float:
        """What the shop pays. With a currency item this rounds down."""
        total = self._worth(item, item.get("cost"), quantity) * _exact(self.entry.get("buysAt", BUYS_AT))
        return math.floor(total) if self._currency else tidy(float(total))

    def buy(self, character: Any, item_id: str, quantity: int = 1) -> float:
        """The character buys an item, identified. Returns what it paid."""
        price, left = self.price(item_id, quantity), self.stock[item_id]
        if left is not None and left < quantity:
            raise NotForSaleError(f"{entries.title(self.entry)} has {left} of {item_id!r}, not {quantity}.")
        stacks.carried(character)  # A character with nowhere to put it must fail before it pays.
        self._pay(character, -price)
        stacks.add(character, items.create(self._content, item_id, quantity, identified=True))
        self.stock[item_id] = None if left is None else left - quantity
        return price

    def sell(self, character: Any, index: int, quantity: int = 1) -> float:
        """The character sells some of a stack. Returns what it was paid."""
        sold, _ = stacks.split(stacks.at(character, index), quantity)
        offer = self.offer(sold, quantity)
        self._pay(character, offer)
        stacks.take(character, index, quantity)
        return offer

    def _worth(self, item: Entry, each: float | None, quantity: int) -> Fraction:
        stacks.check_quantity(quantity)
        if each is None or (self._currency and item.get("id") == self._currency):
            raise NotForSaleError(f"{items.name(item)} has no price, so it cannot be traded.")
        return _exact(each) * quantity

    def _pay(self, character: Any, amount: float) -> None:
        """Give the character this much, or take it if it is negative."""
        coin = self._currency
        funds = stacks.count(character, coin) if coin else paths.numeric(paths.field(character, "money", 0), "money")
        if amount < 0 and funds < -amount:
            raise CannotAffordError(f"That costs {-amount}, and the character has {funds}.")
        if not coin:
            paths.write(character, "money", tidy(float(_exact(funds) + _exact(amount))))
        elif amount < 0:
            stacks.spend(character, coin, int(-amount))
        elif amount > 0:
            stacks.add(character, items.create(self._content, coin, int(amount), identified=True))


def create(entry: Entry, content: Catalog) -> Shop:
    """A shop with its full stock."""
    return Shop(entry, content)


def stock_row(written: str | Entry) -> Entry:
    """A bare id in a shop's stock stands for a row with just that id."""
    return {"id": written} if isinstance(written, str) else written


def _exact(number: float) -> Fraction:
    """The decimal as it was written, so that 30 at 0.1 each costs 3 coins and not a hair more."""
    return Fraction(str(number))
