"""What can be bought at each shop, and for how much."""

from typing import NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime._items import prices
from ..runtime._items.prices import StockRow


class Listing(NamedTuple):
    """The row that counts for one item in one shop."""

    row: StockRow
    item: Compiled | None  # None if the game has no such item.
    each: float | None  # Before rounding. None if it cannot be traded.
    currency: str | None

    @property
    def is_in_stock(self) -> bool:
        return self.row.quantity != 0

    @property
    def can_be_bought(self) -> bool:
        return self.each is not None and self.is_in_stock

    def price(self, quantity: int = 1) -> float | None:
        """What the shop asks."""
        return None if self.each is None else prices.asked(self.each, quantity, self.currency)


def currency_of(game: Compilation) -> str | None:
    return game.project.currency.text if game.project.currency else None


def listings(game: Compilation) -> dict[Compiled, dict[str, Listing]]:
    """By shop, and then by the item's id."""
    items, currency = game.entries.get("items", {}), currency_of(game)

    def listing(row: StockRow) -> Listing:
        item = items.get(row.id)
        return Listing(row, item, prices.unit_price(item.value, currency, row) if item else None, currency)

    shops = game.entries.get("shops", {}).values()
    return {shop: {key: listing(row) for key, row in prices.stock(shop.value).items()} for shop in shops}
