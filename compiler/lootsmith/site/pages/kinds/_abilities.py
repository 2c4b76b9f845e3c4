"""The part of a card that spells and feats share."""

from ...render.effects import effect_rows
from ...render.text import amount
from ..card import Card


def add_requirements_and_effects(card: Card) -> None:
    card.requirements()
    if effects := card.take("effects"):
        card.section("Effects", card.context.macro("effects", "", effect_rows(card.context, effects)))


def add_cost(card: Card) -> None:
    for key, cost in card.take("cost", {}).items():
        card.stats.append((card.links.mention("attributes", key) + " cost", amount(cost)))
