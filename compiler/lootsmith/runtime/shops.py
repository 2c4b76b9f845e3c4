"""Buying and selling, paid in the project's currency item if it has one, and otherwise in the character's `money`."""

from collections.abc import Mapping
from typing import Any

from . import items
from ._data import entries, paths
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError
from ._data.numbers import tidy
from ._data.phrases import say
from ._items import prices, stacks

__all__ = ["CannotAffordError", "NotForSaleError", "Shop", "create"]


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
        self._rows = prices.stock(entry)
        self.stock: dict[str, int | None] = {key: row.quantity for key, row in self._rows.items()}

    def price(self, item_id: str, quantity: int = 1) -> float:
        """What the shop asks. Coins are whole, so with a currency item this rounds up."""
        if item_id not in self.stock:
            raise NotForSaleError(say("{shop} does not sell {name}.", **self._names(item_id)))
        item = items.create(self._content, item_id, identified=True)
        return prices.asked(self._each(item, quantity, self._rows.get(item_id)), quantity, self._currency)

    def offer(self, item: Entry, quantity: int = 1) -> float:
        """What the shop pays. With a currency item this rounds down."""
        return prices.offered(self.entry, self._each(item, quantity), quantity, self._currency)

    def buy(self, character: Any, item_id: str, quantity: int = 1) -> float:
        """The character buys an item, identified. Returns what it paid."""
        price, left = self.price(item_id, quantity), self.stock[item_id]
        if left is not None and left < quantity:
            facts = {**self._names(item_id), "left": left, "quantity": quantity}
            raise NotForSaleError(say("{shop} has {left} of {name}, not {quantity}.", **facts))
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

    def _sold(self) -> dict[str, int]:
        """What a save keeps, so that a later change to the stock reaches it."""
        limited = ((key, row.quantity, self.stock.get(key)) for key, row in self._rows.items())
        return {
            key: full - left for key, full, left in limited if full is not None and left is not None and left != full
        }

    def _take_off(self, sold: Mapping[str, int]) -> None:
        for key, quantity in sold.items():
            if (left := self.stock.get(key)) is not None:
                self.stock[key] = max(0, left - quantity)

    def _names(self, item_id: str) -> dict[str, str]:
        item = self._content.get("items", {}).get(item_id) or {"id": item_id}
        return {"shop": entries.title(self.entry), "name": entries.title(item)}

    def _each(self, item: Entry, quantity: int, row: prices.StockRow | None = None) -> float:
        stacks.check_quantity(quantity)
        each = prices.unit_price(item, self._currency, row)
        if each is None:
            raise NotForSaleError(say("{name} has no price, so it cannot be traded.", name=items.name(item)))
        return each

    def _pay(self, character: Any, amount: float) -> None:
        """Give the character this much, or take it if it is negative."""
        coin = self._currency
        funds = stacks.count(character, coin) if coin else paths.numeric(paths.field(character, "money", 0), "money")
        if amount < 0 and funds < -amount:
            raise CannotAffordError(say("That costs {cost}, and the character has {held}.", cost=-amount, held=funds))
        if not coin:
            paths.write(character, "money", tidy(float(prices.exact(funds) + prices.exact(amount))))
        elif amount < 0:
            stacks.spend(character, coin, int(-amount))
        elif amount > 0:
            stacks.add(character, items.create(self._content, coin, int(amount), identified=True))


def create(entry: Entry, content: Catalog) -> Shop:
    """A shop with its full stock."""
    return Shop(entry, content)
