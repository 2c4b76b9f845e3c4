"""Finds what can be bought, crafted over any number of steps, and sold for more than it cost."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from ...project.compilation import Compilation, Compiled
from ...runtime._items import prices
from ..amounts import LARGEST
from ..reach import reach
from ..recipes import valid_recipes
from ..shops import Listing, currency_of, listings
from .costs import LONGEST_PLAN, SLIGHTLY_LESS, Way, cost_of_multiplying, find_cheaper_ways


class Offer(NamedTuple):
    """The lowest price of an item whose stock never runs out."""

    each: float
    shop: Compiled
    listing: Listing


class Step(NamedTuple):
    """`take` is of coins that the player has, and `multiply` is crafting more of what it has, as with seeds."""

    action: Literal["take", "buy", "multiply", "craft"]
    item: str
    quantity: int
    paid: float = 0
    offer: Offer | None = None


class MoneyLoop(NamedTuple):
    item: Compiled
    buyer: Compiled | None  # None where the item is the currency itself.
    steps: list[Step]  # Empty where there would be too many. The last gives the items to sell.
    income: float


def money_loops(game: Compilation) -> Iterator[MoneyLoop]:
    """One for each step that makes a profit, and none for what is crafted from its result."""
    if not (game.entries.get("shops") or game.entries.get("treasures") or game.project.currency):
        return
    market = _Market(game)
    if not (market.buyer or market.coin):
        return
    graph = market.graph
    ways = {item: Way(item, offer.each) for item, offer in market.offers.items()}
    if market.coin:
        ways[market.coin] = Way(market.coin, 1)
    profitable: dict[str, Way] = {}

    def note_profit(way: Way) -> None:
        # Whoever has the item could sell it, so that is what it costs in a further recipe.
        if way.cost < (worth := market.worth(way.id)) * SLIGHTLY_LESS:
            profitable.setdefault(way.id, way)
            way.cost = worth

    def can_be_had(group: list[str]) -> bool:
        return game.cached(reach).left_over.isdisjoint(game.entries["items"][item] for item in group)

    for way in ways.values():
        note_profit(way)
    for group in graph.groups:
        find_cheaper_ways(graph, group, ways, note_profit)
        if graph.is_circle(group) and can_be_had(group) and not all(item in ways for item in group):
            for item, cost in cost_of_multiplying(graph, group, ways).items():
                if item not in ways:
                    market.multiplied[item] = cost
                    ways[item] = Way(item, cost)
                    note_profit(ways[item])
    yield from map(market.loop, profitable.values())


class _Market:
    def __init__(self, game: Compilation) -> None:
        self._items = game.entries.get("items", {})
        self._currency = currency_of(game)
        self.graph = game.cached(valid_recipes)
        self.coin = self._currency if self._currency in self._items else None
        shops = {
            shop: stock
            for shop, stock in game.cached(listings).items()
            if not shop.had_invalid("stock", "buysAt") and prices.buys_at(shop.value) <= LARGEST
        }
        self.buyer = max(shops, key=lambda shop: prices.buys_at(shop.value), default=None)
        self._share = prices.buys_at(self.buyer.value) if self.buyer else 0
        self.multiplied: dict[str, float] = {}  # What one more costs, of each item that a player can multiply.
        self.offers: dict[str, Offer] = {}
        for shop, stock in shops.items():
            for key, listing in stock.items():
                if listing.each is None or listing.row.quantity is not None:
                    continue
                if key not in self.offers or listing.each < self.offers[key].each:
                    self.offers[key] = Offer(listing.each, shop, listing)

    def worth(self, item: str) -> float:
        """What one brings in money, when enough are sold at once that no rounding is lost."""
        return 1 if item == self.coin else self._cost(item) * self._share

    def loop(self, last: Way) -> MoneyLoop:
        planned, buyer = self._plan(last), None if last.id == self.coin else self.buyer
        sold = planned.get(last, 0)
        income = prices.offered(buyer.value, self._cost(last.id), sold, self._currency) if buyer else sold
        return MoneyLoop(self._items[last.id], buyer, [self._step(*pair) for pair in planned.items()], income)

    def _cost(self, item: str) -> float:
        return prices.unit_price(self._items[item].value, self._currency) or 0

    def _step(self, way: Way, quantity: int) -> Step:
        if way.parts is not None:
            return Step("craft", way.id, quantity)
        if way.id == self.coin:
            return Step("take", way.id, quantity, quantity)
        if offer := self.offers.get(way.id):
            return Step("buy", way.id, quantity, prices.asked(offer.each, quantity, self._currency), offer)
        return Step("multiply", way.id, quantity, quantity * self.multiplied[way.id])

    def _plan(self, last: Way) -> dict[Way, int]:
        """How many to get in each way, in order, so that every craft and every payment in coins is whole."""
        ways = [last]
        for way in ways:
            ways += [part for part in dict.fromkeys((way.parts or ())[: 3 * LONGEST_PLAN]) if part not in ways]
            if len(ways) >= 3 * LONGEST_PLAN or sum(each.parts is not None for each in ways) > LONGEST_PLAN:
                return {}
        ways.sort(key=lambda way: (way.order, way.id))
        needed: dict[Way, Fraction] = dict.fromkeys(ways, Fraction(0)) | {last: Fraction(1)}
        wholes = [prices.exact(self._cost(last.id)) * prices.exact(self._share)] if self._currency else []
        for way in reversed(ways):
            if way.parts is not None:
                wholes.append(crafts := needed[way] / self.graph.recipes[way.id].makes)
                for part in way.parts:
                    needed[part] += crafts * self.graph.materials[way.id][part.id]
            elif self._currency and way.id in self.offers:
                wholes.append(needed[way] * prices.exact(self.offers[way.id].each))
        scale = math.lcm(*(number.denominator for number in wholes))
        return {way: int(number * scale) for way, number in needed.items()}
