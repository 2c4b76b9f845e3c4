"""The pages of treasures."""

from markupsafe import Markup

from ....analysis.drops import rows_are_drop_chances, shares, treasure_tables
from ...render.text import DASH, amount, html, percent
from ..card import Card
from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings
from ._loot import drop_table


def _fill_card(card: Card) -> None:
    context, links = card.context, card.links
    table = card.catalog.compilation.cached(treasure_tables)[card.entry.id]
    for key in ("rolls", "always", "entries"):
        card.take(key)
    if table.entries:
        card.stats.append(("Draws", amount(table.rolls)))
    rows: dict[bool, list[tuple[str, ...]]] = {False: [], True: []}
    for is_drawn, chance, row in shares(table):
        what, quantity = html("Nothing"), DASH
        if row.kind:
            what, quantity = links.mention(row.kind, row.id, icon=True), html(amount(row.quantity))
        if row.kind == "treasures":
            what = Markup("{} <small>(another table)</small>").format(what)
        rows[is_drawn].append((what, quantity, context.macro("meter", chance, percent(chance))))
    for is_drawn, heading in ((True, "Each draw"), (False, "Also drops" if rows[True] else "Drops")):
        if rows[is_drawn]:
            card.section(heading, context.table(("Drop", "Quantity", "Chance"), rows[is_drawn]))
    if not rows_are_drop_chances(table) and context.drops.items(card.entry)[1]:
        card.section("All told", context.cached(drop_table, card.entry))


PAGE = KindPage(
    "treasures",
    menu_position=70,
    fill_card=_fill_card,
    relations=(Relation(headings.FOUND_IN, ("treasure",)),),
    # An item's page lists its treasures itself, with their chances.
    omits_backlink=lambda _fields, is_source: is_source,
)
