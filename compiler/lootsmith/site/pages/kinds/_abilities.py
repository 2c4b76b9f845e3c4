"""The parts of a card that spells, feats and skills share."""

from ....analysis.modifiers import conditions_of, modifiers_of
from ...render.effects import effect_rows
from ...render.formulas import with_figure
from ...render.words import say
from ..card import Card


def add_effects(card: Card, heading: str = "Effects") -> None:
    if effects := card.take("effects"):
        card.section(heading, card.context.macro("effects", "", effect_rows(card.context, effects)))


def add_cost(card: Card) -> None:
    for key, cost in card.take("cost", {}).items():
        name = say("{stat} cost", stat=card.links.mention("attributes", key))
        card.stats.append((name, with_figure(card.context, cost, exact=True)))


def add_modifier_keys(card: Card) -> None:
    """The names by which a game's code knows the entry's modifiers and conditions."""
    entry, project = card.entry, card.context.project
    records = [each.fields for each in modifiers_of(entry, project)] + [
        each for each, _ in conditions_of(entry, project)
    ]
    if keys := dict.fromkeys(record["key"] for record in records if record.get("key")):
        card.footnotes.append(say("Keys: {keys}", keys=", ".join(keys)))
