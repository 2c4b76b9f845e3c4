"""The pages of spells."""

from ...render.text import number
from ..card import Card
from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings
from ._abilities import add_cost, add_effects


def _fill_card(card: Card) -> None:
    if book := card.take("spellBook"):
        card.subtitle.append(card.links.term(book))
    if (level := card.take("spellLevel")) is not None:
        card.stats.append(("Spell level", number(level)))
    add_cost(card)
    if cast_with := card.take("spellSkill"):
        card.facts.append(("Cast with", card.links.mention("skills", cast_with)))
    card.requirements()
    add_effects(card)


PAGE = KindPage(
    "spells",
    menu_position=40,
    fill_card=_fill_card,
    relations=(Relation(headings.USED_WITH, ("spellSkill",)), headings.SPENDS),
)
