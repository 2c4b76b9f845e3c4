"""The "Crafted from" section of an item's page."""

from markupsafe import Markup

from ....project.compilation import Compiled
from ...index.recipes import Branch, batch
from ...render.context import Context
from ...render.text import EMPTY, join, number


def recipe_section(context: Context, entry: Compiled) -> Markup:
    links, crafting, made = context.links, entry.value["crafting"], batch(entry)
    needs = [
        Markup(f"{links.mention('skills', key)} {number(level)}") for key, level in crafting.get("skills", {}).items()
    ]
    needs += [Markup("the spell {}").format(links.mention("spells", key)) for key in crafting.get("spellsRequired", ())]
    lead = (f"Needs {join(needs, ' and ')}. " if needs else "") + (f"Makes {number(made)}." if made > 1 else "")
    branches = context.recipes.tree(entry)
    if not branches and not lead:
        return EMPTY
    bill = context.recipes.bill(entry)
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


def _branch(
    context: Context, item_id: str | None, quantity: float, is_tool: bool, cost: float | None, note: str, below: Markup
) -> Markup:
    link = context.links.mention("items", item_id, icon=True)
    shown = "" if is_tool and quantity == 1 else number(quantity)
    price = "" if cost is None else context.links.price(cost)
    return context.macro("branch", link, shown, "tool, not used up" if is_tool else note, price, below)
