"""Reports an item that a shop lists twice on different terms."""

from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding, Note, at_value, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._items import prices
from ..rule import Rule

CODE = codes.AMBIGUOUS_TEXT
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for shop in game.entries.get("shops", {}).values():
        listed: dict[str, prices.StockRow] = {}
        for row in prices.stock_rows(shop.value):
            first, spots = listed.setdefault(row.id, row), shop.value["stock"].at
            if row.id in game.entries.get("items", {}) and (first.quantity, first.price) != (row.quantity, row.price):
                message = f"This shop lists {quote(row.id)} more than once, and only the last counts."
                notes, hint = (
                    [Note(at_value(spots[first.place]), "The first is here.")],
                    "List it once, with all its quantity.",
                )
                yield fault(CODE, at_value(spots[row.place]), message, hint, path=("stock", row.place), notes=notes)
