"""The pages of feats."""

from ...render.words import say_count
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation
from ._abilities import add_effects


def _fill_card(card: Card) -> None:
    if daily := card.take("usesPerDay"):
        card.facts.append(("Limit", say_count("{count} use a day", "{count} uses a day", daily)))
    if lesser := card.take("replaces"):
        card.facts.append(("Replaces", card.links.mention("feats", lesser)))
    card.requirements()
    add_effects(card)


PAGE = KindPage(
    "feats",
    menu_position=110,
    fill_card=_fill_card,
    relations=(Relation(Heading(220, "Replaced by"), ("replaces",)),),
)
