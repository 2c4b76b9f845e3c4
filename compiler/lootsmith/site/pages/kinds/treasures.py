"""The pages of treasures."""

from markupsafe import Markup

from ...index.loot import shares
from ...render.text import DASH, amount, html, percent
from ..card import Card
from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings
from ._loot import drop_table


def _fill_card(card: Card) -> None:
    context, links = card.context, card.links
    rolls = card.take("rolls", 1)
    card.take("always")
    if card.take("entries"):
        card.stats.append(("Draws", amount(rolls)))
    rows: dict[bool, list[tuple[str, ...]]] = {False: [], True: []}
    is_compound = rolls != 1
    for is_drawn, share, row in shares(card.entry):
        quantity = amount(row.get("quantity", 1))
        if "treasure" in row:
            is_compound = True
            what = Markup("{} <small>(another table)</small>").format(
                links.mention("treasures", row["treasure"], icon=True)
            )
        elif "item" in row:
            what = links.mention("items", row["item"], icon=True)
        else:
            what, quantity = html("Nothing"), DASH
        rows[is_drawn].append((what, quantity, context.macro("meter", share, percent(share))))
    for is_drawn, heading in ((True, "Each draw"), (False, "Also drops" if rows[True] else "Drops")):
        if rows[is_drawn]:
            card.section(heading, context.table(("Drop", "Quantity", "Chance"), rows[is_drawn]))
    if is_compound and context.loot.drops(card.entry)[1]:
        card.section("All told", context.cached(drop_table, card.entry))


PAGE = KindPage(
    "treasures",
    menu_position=70,
    fill_card=_fill_card,
    relations=(Relation(headings.FOUND_IN, ("treasure",)),),
    # An item's page lists its treasures itself, with their chances.
    omits_backlink=lambda _fields, is_source: is_source,
)
