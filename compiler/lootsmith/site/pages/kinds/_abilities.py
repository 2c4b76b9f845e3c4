"""The part of a card that spells and feats share."""

from ...render.effects import effect_rows
from ..card import Card


def add_requirements_and_effects(card: Card) -> None:
    card.requirements()
    if effects := card.take("effects"):
        card.section("Effects", card.context.macro("effects", "", effect_rows(card.context, effects)))
