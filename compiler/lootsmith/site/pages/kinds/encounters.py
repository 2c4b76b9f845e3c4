"""The pages of encounters."""

from collections.abc import Sequence

from markupsafe import Markup

from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._items.stacks import quantity_range
from ...render.context import Context
from ...render.text import EMPTY, percent, span
from ...render.words import say
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation, quantity_note, record_at
from . import _headings as headings
from ._drops import add_treasure
from ._stacks import add_stacks

_TREASURE_IS_EXTRA = "One roll, on top of any loot and whatever the monsters drop."


def _fill_card(card: Card) -> None:
    low, high = card.take("partyMinLevel"), card.take("partyMaxLevel")
    if low is not None or high is not None:
        pattern = "{low}+" if high is None else "up to {high}"
        card.stats.append(("Party level", say(pattern, low=low, high=high) if None in (low, high) else span(low, high)))
    card.stats.append(("Chance", percent(card.take("chance", 100) / 100)))
    if card.take("oneOff"):
        card.subtitle.append(say("Happens once"))
    add_stacks(card, "Monsters", "monsters", "monsters")
    add_stacks(card, "Loot", "items", "loot")
    has_only_treasure = not (card.entry.value.get("loot") or card.entry.value.get("monsters"))
    lead = Markup('<p class="lead">{}</p>').format(say(_TREASURE_IS_EXTRA))
    add_treasure(card, "From its treasure", EMPTY if has_only_treasure else lead)


def _loot_note(context: Context, holder: Compiled, paths: Sequence[Steps], target: Compiled) -> str:
    is_certain = any(quantity_range(record_at(holder, path))[0] for path in paths)
    quantity = Markup(quantity_note(context, holder, paths, target))
    return say("always {quantity}" if is_certain else "sometimes {quantity}", quantity=quantity).strip()


PAGE = KindPage(
    "encounters",
    menu_position=80,
    fill_card=_fill_card,
    relations=(
        Relation(headings.DROPPED_BY, ("treasure",)),
        Relation(headings.FOUND_IN, ("loot",), _loot_note),
        Relation(Heading(60, "Met in"), ("monsters",), quantity_note),
    ),
)
