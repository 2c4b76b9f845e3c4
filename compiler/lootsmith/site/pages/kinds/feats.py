"""The pages of feats."""

from ....base.wording import count
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation
from . import _headings as headings
from ._abilities import add_requirements_and_effects


def _fill_card(card: Card) -> None:
    if daily := card.take("usesPerDay"):
        card.facts.append(("Limit", count(daily, "use") + " a day"))
    if lesser := card.take("replaces"):
        card.facts.append(("Replaces", card.links.mention("feats", lesser)))
    add_requirements_and_effects(card)


PAGE = KindPage(
    "feats",
    menu_position=110,
    fill_card=_fill_card,
    relations=(
        Relation(headings.CAUSED_BY, ("onAttack", "effects")),
        Relation(Heading(220, "Replaced by"), ("replaces",)),
    ),
)
