"""The card and backlink headings that characters and monsters share."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from ...render.links import REDACTED
from ...render.text import EMPTY, amount, html, join, label, number
from ..card import Card
from ..relations import Heading, Relation, quantity_note, value_note
from ._loot import add_stacks, add_treasure

RELATIONS = (
    Relation(Heading(50, "Carried by"), ("equipment", "inventory", "items"), quantity_note),
    Relation(Heading(190, "Known by"), ("skills", "spells", "feats"), value_note),
    Relation(Heading(200, "Who has it"), ("attributes",), value_note),
    Relation(Heading(210, "Followed by"), ("class", "classes")),
)
_MAX_STATS = 12
_CLASSES = ("classPaths", "classes")


def fill_card(card: Card) -> None:
    links = card.links
    if (level := card.take("level")) is not None:
        card.subtitle.append(html(f"Level {level}"))
    if race := card.take("race"):
        # A game's races are often only the playable ones, so any other is a plain word and not a fault.
        is_entry = card.catalog.get("races", race) or card.catalog.redactor.hides_reference(["races"], race)
        card.subtitle.append(links.mention("races", race) if is_entry else html(race))
    if own_class := card.take("class"):
        card.subtitle.append(links.mention(_CLASSES, own_class))
    values = sorted(card.take("attributes", {}).items(), key=lambda pair: pair[1] == 0)
    attributes = [(links.mention("attributes", key), links.text(amount(value))) for key, value in values]
    card.stats += attributes[:_MAX_STATS]
    if classes := card.take("classes"):
        levels = (links.mention(_CLASSES, each.get("id")) + f" {each.get('level', 1)}" for each in classes)
        card.facts.append(("Classes", join(levels)))
    card.mentions("Feats", "feats", "feats")
    card.mentions("Spells", "spells", "spells")
    if money := card.take("money"):
        card.facts.append(("Money", links.price(money)))
    if slots := card.take("slots"):
        is_hidden = partial(card.catalog.redactor.hides_in_field, card.entry.kind, "slots")
        card.facts.append(("Slots", join(REDACTED if is_hidden(slot) else html(label(slot)) for slot in slots)))
    add_stacks(card, "Equipment", "items", card.take("equipment", ()))
    add_stacks(card, "Carries", "items", [*card.take("inventory", ()), *card.take("items", ())])
    if skills := sorted(card.take("skills", {}).items(), key=lambda pair: (pair[1] == 0, -pair[1])):
        _scores(card, "Skills", [(links.mention("skills", key, icon=True), number(each)) for key, each in skills])
    if others := attributes[_MAX_STATS:]:
        _scores(card, "Other attributes", others)
    add_treasure(card, "Drops", EMPTY)


def _scores(card: Card, heading: str, scores: Sequence[tuple[Markup, str]]) -> None:
    """The zeros come last, and are folded away."""
    rows = [f"{name} <small>{value}</small>" for name, value in scores]
    card.section(heading, card.context.link_list(rows, sum(value != "0" for _, value in scores)))
