"""Finds what can be bought, crafted over any number of steps, and sold for more than it cost."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ...base import codes
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.model import Spot, members, new_seq
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from ...runtime.shops import BUYS_AT, stock_row
from .recipes import SLIGHTLY_LESS, STEPS_SHOWN, Recipes, Way, amount, steps


class _Offer(NamedTuple):
    price: float
    shop: str  # Empty for what a player multiplies by crafting.
    spot: Spot


def money_loops(game: Compilation, recipes: Recipes, obtainable: set[str]) -> Iterator[Finding]:
    market = _Market(game, recipes)
    if not market.buyer and not market.coin:
        return
    ways = {item: Way(item, offer.price) for item, offer in market.offers.items()}
    if market.coin:
        ways[market.coin] = Way(market.coin, 1)
    profitable: dict[str, Way] = {}

    def settle(way: Way) -> bool:
        # Whoever has the item could sell it, so that is what it costs in a further recipe. This reports the step that
        # makes the profit, and not everything crafted afterwards.
        if way.cost < (sale := market.sale(way.id)) * SLIGHTLY_LESS:
            profitable.setdefault(way.id, way)
            way.cost = sale
        return False

    for way in ways.values():
        settle(way)
    for group in recipes.groups:
        recipes.cheapen(group, ways, settle)
        if recipes.is_circle(group) and obtainable.issuperset(group) and not all(item in ways for item in group):
            for item, cost in recipes.cost_of_multiplying(group, ways).items():
                if item not in ways:
                    market.offers[item] = _Offer(cost, "", recipes.by_id[item].item.spot)
                    ways[item] = Way(item, cost)
                    settle(ways[item])
    yield from map(market.finding, profitable.values())


class _Market:
    def __init__(self, game: Compilation, recipes: Recipes) -> None:
        self._items = game.entries.get("items", {})
        self._recipes = recipes.by_id
        currency = game.project.currency
        self.coin = currency.text if currency and currency.text in self._items else None
        shops = [shop for shop in game.entries.get("shops", {}).values() if not shop.lost("stock", "buysAt")]
        self.buyer = max(shops, key=_buys_at, default=None)
        self.offers: dict[str, _Offer] = {}  # The lowest price of each item, where its stock never runs out.
        for shop in shops:
            rows = [(stock_row(row), spot) for _, row, spot in members(shop.value.get("stock") or new_seq())]
            for key, (record, spot) in {row[0].get("id", ""): row for row in rows}.items():
                item = self._items.get(key)
                if item is None or item.id == self.coin or "quantity" in record:
                    continue
                price = record.get("price", item.value.get("cost"))
                if price is not None and (item.id not in self.offers or price < self.offers[item.id].price):
                    self.offers[item.id] = _Offer(price, shop.id, spot)

    def sale(self, item: str) -> float:
        """What one is worth in money."""
        if item == self.coin:
            return 1
        worth: float = self._items[item].value.get("cost", 0) * _buys_at(self.buyer) if self.buyer else 0
        return worth

    def finding(self, way: Way) -> Finding:
        item = self._items[way.id]
        planned = self._plan(way)
        said, notes, spent = [], [], 0.0
        for each, number in planned.items():
            if each.parts is not None:
                recipe = self._recipes[each.id]
                said.append(recipe.step(number // recipe.makes))
                notes.append(recipe.note())
            elif each.id == self.coin:
                said.append(f"take {amount(number, each.id)}")
                spent += number
            elif not self.offers[each.id].shop:
                paid = number * self.offers[each.id].price
                said.append(f"multiply your own by crafting, to get {amount(number, each.id)} more for {_money(paid)}")
                notes.append(self._recipes[each.id].note())
                spent += paid
            else:
                price, shop, spot = self.offers[each.id]
                said.append(f"buy {amount(number, each.id)} at {quote(shop)} for {_money(number * price)}")
                notes.append(Note(at_value(spot), f"{quote(shop)} sells {quote(each.id)} for {price:,} each."))
                spent += number * price
        if self.buyer and way.id != self.coin and "cost" in item.value:
            share = f"{quote(self.buyer.id)} pays {_buys_at(self.buyer) * 100:g}% of"
            notes.append(Note(at_value(item.value.at["cost"]), f"{share} this cost."))
        if planned:
            income = planned[way] * self.sale(way.id)
            if self.buyer and way.id != self.coin:
                said.append(f"sell {amount(planned[way], way.id)} at {quote(self.buyer.id)} for {_money(income)}")
            message = (
                f"Players can make money without end. {steps(said)}: a gain of {_money(income - spent)} each time."
            )
        else:
            message = f"Players can make money without end, by crafting {quote(way.id)} in over {STEPS_SHOWN} steps."
            notes.insert(0, self._recipes[way.id].note())
        hint = "Lower the item's cost or the shop's buysAt, raise a price, or give the stock a quantity."
        if any(each.parts == () for each in planned):
            hint = "Mark what the recipe spends with usedUp: true. Without that, an ingredient is a tool and is kept."
        return fault(codes.MONEY_LOOP, at_key(item.spot), message, hint, notes=notes, entry=("items", item.id))

    def _plan(self, last: Way) -> dict[Way, int]:
        """How many to get in each way, in order, so that every craft is whole. Empty if that is too long to print."""
        ways = [last]
        for way in ways:
            ways += [part for part in dict.fromkeys((way.parts or ())[: 3 * STEPS_SHOWN]) if part not in ways]
            if len(ways) >= 3 * STEPS_SHOWN or sum(each.parts is not None for each in ways) > STEPS_SHOWN:
                return {}
        ways.sort(key=lambda way: (way.order, way.id))
        needed: dict[Way, Fraction] = dict.fromkeys(ways, Fraction(0)) | {last: Fraction(1)}
        scale = 1
        for way in reversed(ways):
            if way.parts is not None:
                _, makes, uses = self._recipes[way.id]
                scale = math.lcm(scale, (needed[way] / makes).denominator)
                for part in way.parts:
                    needed[part] += needed[way] / makes * uses[part.id]
        return {way: int(number * scale) for way, number in needed.items()}


def _buys_at(shop: Compiled) -> float:
    share: float = shop.value.get("buysAt", BUYS_AT)
    return share


def _money(value: float) -> str:
    return f"{value:,.10g}"
