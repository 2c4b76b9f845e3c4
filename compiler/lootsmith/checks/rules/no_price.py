"""Reports stock that has no price."""

from collections.abc import Iterator

from ...analysis.shops import listings
from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._items import prices
from ..rule import Rule

CODE = warning("no-price", "A shop stocks an item that has neither a `cost` nor a `price` there, so nobody can buy it.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for shop, stock in game.cached(listings).items():
        for row, item, *_ in stock.values():
            if (
                item
                and not (item.is_broken or item.had_invalid("cost"))
                and prices.unit_price(item.value, None, row) is None
            ):
                message = f"{quote(item.id)} has no cost, so it cannot be bought."
                hint = "Give the item a cost, or give it a price in this shop."
                yield fault(CODE, at_value(shop.value["stock"].at[row.place]), message, hint, path=("stock", row.place))
