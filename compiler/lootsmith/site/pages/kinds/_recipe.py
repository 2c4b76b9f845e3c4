"""The "Crafted from" section of an item's page."""

from markupsafe import Markup

from ....analysis.bills import Branch
from ....project.compilation import Compiled
from ...render.context import Context
from ...render.text import EMPTY, join, number

_MAX_BRANCHES = 24  # Past this many, a material's recipe is left to its own page.
_NOTES = {"tool": "tool, not used up", "circular": "its recipe leads back here", "cut": "see its own recipe"}


def recipe_section(context: Context, entry: Compiled) -> Markup:
    links, recipe = context.links, context.bills.graph.recipes[entry.id]
    needs = [Markup(f"{links.mention('skills', key)} {number(level)}") for key, level in recipe.skills.items()]
    needs += [Markup("the spell {}").format(links.mention("spells", key)) for key in recipe.spells]
    made = recipe.makes
    lead = (f"Needs {join(needs, ' and ')}. " if needs else "") + (f"Makes {number(made)}." if made > 1 else "")
    branches = context.bills.tree(entry.id, _MAX_BRANCHES)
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


def _branches(context: Context, branches: list[Branch]) -> Markup:
    return join(
        [
            context.cached(_branch, *branch[:-1], _branches(context, branch.branches) if branch.branches else EMPTY)
            for branch in branches
        ],
        "",
    )


def _branch(context: Context, item_id: str, quantity: float, role: str, cost: float | None, below: Markup) -> Markup:
    link = context.links.mention("items", item_id, icon=True)
    shown = "" if role == "tool" and quantity == 1 else number(quantity)
    price = "" if cost is None else context.links.price(cost)
    return context.macro("branch", link, shown, _NOTES.get(role, ""), price, below)
