"""The pages of treasures."""

from markupsafe import Markup

from ....analysis.drops import Share, rows_are_drop_chances, shares, treasure_tables
from ...render.formulas import with_figure
from ...render.text import DASH, amount, percent
from ...render.words import say
from ..card import Card, small
from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings
from ._drops import drop_table

_ROW_FIELDS = {
    "always": ("item", "treasure", "quantity", "percent"),
    "entries": ("item", "treasure", "quantity", "weight"),
}


def _fill_card(card: Card) -> None:
    context = card.context
    table = card.catalog.compilation.cached(treasure_tables)[card.entry.id]
    if table.entries:
        card.take("rolls")
        card.stats.append(("Draws", with_figure(context, table.rolls)))
    found = list(shares(table))
    for key, heading, chances in (
        ("entries", "Each draw", found[len(table.always) :]),
        ("always", "Also drops" if table.entries else "Drops", found[: len(table.always)]),
    ):
        rows = [_row(card, key, share, row) for share, row in zip(chances, card.take(key, ()), strict=True)]
        if rows:
            has_weights = key == "entries" and any(row.odds != 1 for row in table.entries)
            columns = ("Drop", "Quantity", "Chance", "Weight")[: 3 + has_weights]
            card.section(heading, context.table(columns, [row[: len(columns)] for row in rows]))
    if not rows_are_drop_chances(table):
        card.section("All told", context.cached(drop_table, card.entry.id, None))


def _row(card: Card, key: str, share: Share, written: str | dict[str, object]) -> tuple[Markup | str, ...]:
    row, context = share.row, card.context
    notes = [say("another table")] if row.kind == "treasures" else []
    notes += card.others(written, (key,), _ROW_FIELDS[key]) if isinstance(written, dict) else []
    what, quantity = say("Nothing"), DASH
    if row.kind:
        what, quantity = card.links.mention(row.kind, row.id, icon=True), with_figure(context, row.quantity)
    return what + small(notes), quantity, context.macro("meter", share.chance, percent(share.chance)), amount(row.odds)


PAGE = KindPage(
    "treasures",
    menu_position=70,
    fill_card=_fill_card,
    relations=(Relation(headings.FOUND_IN, ("always.treasure", "entries.treasure")),),
    # An item's page lists its treasures itself, with their chances.
    omits_backlink=lambda fields, _is_source: fields in (("always", "item"), ("entries", "item")),
)
