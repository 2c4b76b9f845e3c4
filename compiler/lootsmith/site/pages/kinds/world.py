"""The cards of what holds items: characters, monsters, treasures, encounters and shops."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from ....project.compilation import Compiled
from ....runtime.shops import BUYS_AT, stock_row
from ...index.catalog import SECRET
from ...index.loot import shares
from ...render.context import Context
from ...render.text import DASH, NOTHING, amount, html, join, label, number, percent, span
from ..card import Card

_MOST_STATS = 12
_CLASSES = ("classPaths", "classes")
_BESIDES = Markup('<p class="lead">One roll, on top of any loot and whatever the monsters drop.</p>')


def creature(card: Card) -> None:
    catalog = card.catalog
    if (level := card.take("level")) is not None:
        card.subtitle.append(html(f"Level {level}"))
    if race := card.take("race"):
        # A game's races are often only the playable ones, so any other is a plain word and not a fault.
        is_entry = catalog.get("races", race) or catalog.secrets.covers_reference(["races"], race)
        card.subtitle.append(catalog.mention("races", race) if is_entry else html(race))
    if own_class := card.take("class"):
        card.subtitle.append(catalog.mention(_CLASSES, own_class))
    values = sorted(card.take("attributes", {}).items(), key=lambda pair: pair[1] == 0)
    attributes = [(catalog.mention("attributes", key), catalog.text(amount(value))) for key, value in values]
    card.stats += attributes[:_MOST_STATS]
    if classes := card.take("classes"):
        levels = (catalog.mention(_CLASSES, each.get("id")) + f" {each.get('level', 1)}" for each in classes)
        card.facts.append(("Classes", join(levels)))
    card.mentions("Feats", "feats", "feats")
    card.mentions("Spells", "spells", "spells")
    if money := card.take("money"):
        card.facts.append(("Money", catalog.price(money)))
    if slots := card.take("slots"):
        is_secret = partial(catalog.secrets.covers_in, card.entry.kind, "slots")
        card.facts.append(("Slots", join(SECRET if is_secret(slot) else html(label(slot)) for slot in slots)))
    _stacks(card, "Equipment", "items", card.take("equipment", ()))
    _stacks(card, "Carries", "items", [*card.take("inventory", ()), *card.take("items", ())])
    if skills := sorted(card.take("skills", {}).items(), key=lambda pair: (pair[1] == 0, -pair[1])):
        _scores(card, "Skills", [(catalog.mention("skills", key, icon=True), number(each)) for key, each in skills])
    if others := attributes[_MOST_STATS:]:
        _scores(card, "Other attributes", others)
    _treasure_of(card, "Drops", NOTHING)


def _scores(card: Card, heading: str, scores: Sequence[tuple[Markup, str]]) -> None:
    """The zeros come last, and are folded away."""
    rows = [f"{name} <small>{value}</small>" for name, value in scores]
    card.section(heading, card.context.links(rows, sum(value != "0" for _, value in scores)))


def encounter(card: Card) -> None:
    low, high = card.take("partyMinLevel"), card.take("partyMaxLevel")
    if low is not None or high is not None:
        card.stats.append(
            ("Party level", f"{low}+" if high is None else f"up to {high}" if low is None else span(low, high))
        )
    card.stats.append(("Chance", percent(card.take("chance", 100) / 100)))
    if card.take("oneOff"):
        card.subtitle.append(html("Happens once"))
    _stacks(card, "Monsters", "monsters", card.take("monsters", ()))
    _stacks(card, "Loot", "items", card.take("loot", ()))
    is_all = not (card.entry.value.get("loot") or card.entry.value.get("monsters"))
    _treasure_of(card, "From its treasure", NOTHING if is_all else _BESIDES)


def _stacks(card: Card, heading: str, kind: str, stacks: Sequence[Mapping[str, Any]]) -> None:
    rows = []
    for stack in stacks:
        low = stack.get("quantity", stack.get("minQuantity", 1))
        quantity, slot = span(low, stack.get("maxQuantity", low)), stack.get("slot", "")
        notes = [html(label(slot))] if slot and not card.catalog.secrets.covers_in("items", "slot", slot) else []
        notes += [Markup("&times;{}").format(quantity)] if quantity != "1" else []
        rows.append(f"{card.catalog.mention(kind, stack.get('id'), icon=True)} <small>{join(notes)}</small>")
    if rows:
        card.section(heading, card.context.links(rows))


def _treasure_of(card: Card, heading: str, lead: Markup) -> None:
    if (table_id := card.take("treasure")) is not None:
        card.facts.append(("Treasure", card.catalog.mention("treasures", table_id)))
        if table := card.catalog.compilation.entries.get("treasures", {}).get(table_id):
            drops = card.context.once(_drops, table)
            card.section(heading, lead if drops else NOTHING, drops)


def _drops(context: Context, table: Compiled) -> Markup:
    found, is_all = context.loot.drops(table)
    rows = [
        (context.catalog.mention("items", item.id, icon=True), context.part("meter", chance.value, str(chance)))
        for item, chance in found
    ]
    rows += [] if is_all else [(Markup("More, in {}").format(context.catalog.mention("treasures", table.id)), NOTHING)]
    return context.table(("Item", "Chance of at least one"), rows) if rows else NOTHING


def treasure(card: Card) -> None:
    context, catalog = card.context, card.catalog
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
                catalog.mention("treasures", row["treasure"], icon=True)
            )
        elif "item" in row:
            what = catalog.mention("items", row["item"], icon=True)
        else:
            what, quantity = html("Nothing"), DASH
        rows[is_drawn].append((what, quantity, context.part("meter", share, percent(share))))
    for is_drawn, heading in ((True, "Each draw"), (False, "Also drops" if rows[True] else "Drops")):
        if rows[is_drawn]:
            card.section(heading, context.table(("Drop", "Quantity", "Chance"), rows[is_drawn]))
    if is_compound and context.loot.drops(card.entry)[1]:
        card.section("All told", context.once(_drops, card.entry))


def shop(card: Card) -> None:
    catalog, rows = card.catalog, []
    for line in map(stock_row, card.take("stock", ())):
        item = catalog.get("items", line.get("id"))
        price = line.get("price", item.value.get("cost")) if item else None
        rows.append((
            catalog.mention("items", line.get("id"), icon=True),
            DASH if price is None else catalog.price(price),
            number(line["quantity"]) if "quantity" in line else "Always",
        ))  # fmt: skip
    card.stats += [("Wares", number(len(rows))), ("Buys at", f"{number(card.take('buysAt', BUYS_AT) * 100)}%")]
    if rows:
        card.section("For sale", card.context.table(("Item", "Price", "In stock"), rows))
