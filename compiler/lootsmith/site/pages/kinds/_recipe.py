"""The "Crafted from" section of an item's page."""

from typing import NamedTuple

from markupsafe import Markup

from ....analysis.bills import Bills
from ....project.compilation import Compiled
from ...render.context import Context
from ...render.text import EMPTY, join, number

_MAX_BRANCHES = 24  # Past this many, a material's recipe is left to its own page.


class _Branch(NamedTuple):
    id: str
    quantity: float
    is_tool: bool
    cost: float | None  # Given for a raw material.
    note: str
    branches: list["_Branch"]


def recipe_section(context: Context, entry: Compiled) -> Markup:
    links, recipe = context.links, context.bills.graph.recipes[entry.id]
    needs = [Markup(f"{links.mention('skills', key)} {number(level)}") for key, level in recipe.skills.items()]
    needs += [Markup("the spell {}").format(links.mention("spells", key)) for key in recipe.spells]
    made = recipe.makes
    lead = (f"Needs {join(needs, ' and ')}. " if needs else "") + (f"Makes {number(made)}." if made > 1 else "")
    branches = _tree(context.bills, entry.id)
    if not branches and not lead:
        return EMPTY
    bill = context.bills.of(entry.id)
    materials = ", ".join(
        f"{links.mention('items', key)}&nbsp;&times;{number(each * made)}"
        for key, each in (bill.materials or {}).items()
    )
    total = ""
    if bill.materials != {}:
        price = links.price(bill.cost * made)
        total = price if bill.is_priced else f"at least {price}" if bill.cost else "cost unknown"
    return context.macro("recipe", Markup(lead), _branches(context, branches), Markup(materials), Markup(total))


def _tree(bills: Bills, item: str) -> list[_Branch]:
    """The parts of one crafting. It grows breadth first, so that what is cut is what lies deepest."""
    recipes = bills.graph.recipes
    top: list[_Branch] = []
    growing = [(item, 1.0, top)]
    size = len(recipes[item].parts)
    for product, craftings, branches in growing:
        for part, each, is_tool in recipes[product].parts:
            quantity = each if is_tool else each * craftings
            cost, note = None, ""
            below: list[_Branch] = []
            if is_tool:
                pass
            elif not bills.is_crafted_for(part, product):
                cost = None if (price := bills.raw_cost(part)) is None else quantity * price
                note = "its recipe leads back here" if bills.graph.materials.get(part) else ""
            elif size + len(recipes[part].parts) > _MAX_BRANCHES:
                note = "see its own recipe"
            else:
                size += len(recipes[part].parts)
                growing.append((part, quantity / recipes[part].makes, below))
            branches.append(_Branch(part, quantity, is_tool, cost, note, below))
    return top


def _branches(context: Context, branches: list[_Branch]) -> Markup:
    return join(
        [
            context.cached(_branch, *branch[:-1], _branches(context, branch.branches) if branch.branches else EMPTY)
            for branch in branches
        ],
        "",
    )


def _branch(
    context: Context, item_id: str, quantity: float, is_tool: bool, cost: float | None, note: str, below: Markup
) -> Markup:
    link = context.links.mention("items", item_id, icon=True)
    shown = "" if is_tool and quantity == 1 else number(quantity)
    price = "" if cost is None else context.links.price(cost)
    return context.macro("branch", link, shown, "tool, not used up" if is_tool else note, price, below)
