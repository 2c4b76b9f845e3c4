"""The pages of effects. Without `[game]` their fields mean what the game's code says, and are shown as they are."""

from markupsafe import Markup

from ....runtime._game.definitions import Type, stat_of, type_of
from ...render.effect_words import effect_sentences
from ...render.text import html, join, label
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation
from ._abilities import add_modifier_keys

_IN_WORDS = (
    *("type", "every", "damage", "roll", "against", "stacking", "maxStacks", "blocks", "endsOnDamage", "removes"),
    *("revives", "modifiers"),
)


def _fill_card(card: Card) -> None:
    if game := card.context.project.game:
        effect = {key: card.take(key) for key in _IN_WORDS if card.get(key) is not None}
        if type_of(effect) not in (Type.CONDITION, Type.CUSTOM):
            effect |= {key: card.take(key) for key in ("attribute", "skill") if card.get(key) and not stat_of(effect)}
        card.subtitle.append(html(label(type_of(effect))))
        sentences = effect_sentences(card.context, effect, game["health"])
        rows = join((Markup("<li>{}</li>").format(each) for each in sentences), "")
        card.section("What it does", card.context.macro("effects", "", rows))
        add_modifier_keys(card)
    card.short_fields()


PAGE = KindPage(
    "effects",
    menu_position=130,
    fill_card=_fill_card,
    relations=(Relation(Heading(145, "Ended by"), ("removes",)),),
    omits_backlink=lambda fields, _is_source: (
        fields in (("attribute",), ("skill",))
    ),  # Listed with all that changes it.
)
