"""The "Crafted from" section of an item's page."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from ....analysis.bills import Bill, Branch
from ....runtime._items.recipes import Recipe
from ...render.context import Context
from ...render.text import EMPTY, amount, html, join, number
from ...render.words import all_of, say
from ..card import Card

_MAX_BRANCHES = 24  # Past this many, a material's recipe is left to its own page.
_MAX_LEVELS = 5
_NOTES = {
    "tool": "tool, not used up",
    "circular": "its recipe leads back here",
    "cut": "see its own recipe",
    "spare": "left over from another step",
}
_PART_FIELDS = frozenset({"id", "quantity", "usedUp"})


def recipe_section(card: Card, rows: Iterable[Mapping[str, object]]) -> Markup:
    """`rows` are those of `itemsRequired`, which may have fields of the game's own."""
    context, item = card.context, card.entry.id
    bill, recipe = context.bills.of(item), context.bills.graph.recipes[item]
    lead = _lead(context, recipe, bill)
    branches = context.bills.tree(item, _MAX_BRANCHES, _MAX_LEVELS)
    if not branches and not lead:
        return EMPTY
    own: dict[object, list[Markup]] = {}
    for row in rows:
        if not _PART_FIELDS.issuperset(row):
            own.setdefault(row.get("id"), []).extend(card.others(row, ("crafting", "itemsRequired"), _PART_FIELDS))
    materials = join([context.cached(_material, *each) for each in (bill.materials or {}).items()])
    return context.macro("recipe", lead, _branches(context, branches, own), materials, _total(context, bill))


def _lead(context: Context, recipe: Recipe, bill: Bill) -> Markup:
    sentences = []
    if recipe.skills or recipe.spells:
        sentences.append(context.cached(_needs, "Needs {needs}.", (*recipe.skills.items(),), (*recipe.spells,)))
    skills, spells = bill.needs_of_parts(recipe)
    if skills or spells:
        sentences.append(context.cached(_needs, "Making its parts needs {needs}.", (*skills.items(),), (*spells,)))
    if recipe.makes > 1:
        sentences.append(say("Makes {count}.", count=number(recipe.makes)))
    return join(sentences, " ")


def _needs(context: Context, pattern: str, skills: tuple[tuple[str, float], ...], spells: tuple[str, ...]) -> Markup:
    mention = context.links.mention
    needs = [say("{name} {level}", name=mention("skills", key), level=amount(level)) for key, level in skills]
    return say(pattern, needs=all_of(needs + [say("the spell {name}", name=mention("spells", key)) for key in spells]))


def _material(context: Context, item: str, quantity: float) -> Markup:
    return Markup(f"{context.links.mention('items', item)}&nbsp;&times;{number(quantity)}")


def _total(context: Context, bill: Bill) -> Markup:
    if bill.materials == {}:
        return EMPTY
    price = context.links.price(bill.cost if bill.is_exact else round(bill.cost, 2))
    if bill.is_priced and bill.is_exact:
        return price
    return say("at least {price}", price=price) if bill.cost else say("cost unknown")


def _branches(context: Context, branches: list[Branch], own: Mapping[object, list[Markup]]) -> Markup:
    rows = []
    for item, quantity, role, cost, made, below in branches:
        if below or item in own:  # Hardly two are alike, so remembering them would only take memory.
            inner = _branches(context, below, {})
            rows.append(_branch(context, item, quantity, role, cost, made, inner, *own.get(item, ())))
        else:
            rows.append(context.cached(_branch, item, quantity, role, cost, made, EMPTY))
    return join(rows, "")


def _branch(
    context: Context, item: str, quantity: int, role: str, cost: float | None, made: int, below: Markup, *own: Markup
) -> Markup:
    notes = [say(_NOTES[role])] if role in _NOTES else []
    notes += [say("make {count}", count=number(made))] if made and made != quantity else []
    link = context.links.mention("items", item, icon=True)
    shown = EMPTY if role == "tool" and quantity == 1 else html(number(quantity))
    price = EMPTY if cost is None else context.links.price(cost)
    return context.macro(
        "branch", link, shown, join([*notes, *own], " &middot; ") if notes or own else EMPTY, price, below
    )
