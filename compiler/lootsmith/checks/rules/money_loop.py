"""Reports what a player can buy, craft and sell at a profit without end."""

from collections.abc import Iterator

from ...analysis.loops.costs import LONGEST_PLAN
from ...analysis.loops.money import MoneyLoop, Step, money_loops
from ...analysis.recipes import valid_recipes
from ...base.codes import warning
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._items import prices
from ..rule import Rule
from ._steps import amount, recipe_note, sentence

CODE = warning(
    "money-loop",
    "A player can buy, craft over any number of steps, and sell at a profit, without end. Only stock with no "
    "`quantity` counts, and what a player can get once and then multiply, as seeds are. The best-paying shop buys, "
    "and tools and skills cost nothing. Crafting the currency counts too. The step that makes the profit is "
    "reported, and not what is crafted from its result.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for loop in money_loops(game):
        hint = "Lower the item's cost or the shop's buysAt, raise a price, or give the stock a quantity."
        materials = game.cached(valid_recipes).materials
        if any(step.action == "craft" and not materials[step.item] for step in loop.steps):
            hint = "Mark what the recipe spends with usedUp: true. Without that, an ingredient is a tool and is kept."
        place, entry = at_key(loop.item.spot), ("items", loop.item.id)
        yield fault(CODE, place, _message(loop), hint, notes=_notes(game, loop), entry=entry)


def _message(loop: MoneyLoop) -> str:
    item, buyer, steps, income = loop
    if not steps:
        return f"Players can make money without end, by crafting {quote(item.id)} in over {LONGEST_PLAN} steps."
    said = list(map(_words, steps))
    if buyer:
        said.append(f"sell {amount(steps[-1].quantity, item.id)} at {quote(buyer.id)} for {_money(income)}")
    gain = income - sum(step.paid for step in steps)
    return f"Players can make money without end. {sentence(said)}: a gain of {_money(gain)} each time."


def _words(step: Step) -> str:
    what = amount(step.quantity, step.item)
    if step.offer:
        return f"buy {what} at {quote(step.offer.shop.id)} for {_money(step.paid)}"
    if step.action == "multiply":
        return f"multiply your own by crafting, to get {what} more for {_money(step.paid)}"
    return f"{step.action} {what}"


def _notes(game: Compilation, loop: MoneyLoop) -> Iterator[Note]:
    if not loop.steps:
        yield recipe_note(game, loop.item.id)
    for step in loop.steps:
        if step.offer:
            each, shop, stocked = step.offer
            place = at_value(shop.value["stock"].at[stocked.row.place])
            yield Note(place, f"{quote(shop.id)} sells {quote(step.item)} for {each:,} each.")
        elif step.action != "take":
            yield recipe_note(game, step.item)
    if loop.buyer and "cost" in loop.item.value:
        share = f"{quote(loop.buyer.id)} pays {prices.buys_at(loop.buyer.value) * 100:g}% of"
        yield Note(at_value(loop.item.value.at["cost"]), f"{share} this cost.")


def _money(value: float) -> str:
    return f"{value:,.10g}"
