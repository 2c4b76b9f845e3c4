"""The pages of encounters."""

from markupsafe import Markup

from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._items.stacks import quantity_range
from ...render.context import Context
from ...render.text import EMPTY, html, percent, span
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation, quantity_note, record_at
from . import _headings as headings
from ._loot import add_stacks, add_treasure

_TREASURE_IS_EXTRA = Markup('<p class="lead">One roll, on top of any loot and whatever the monsters drop.</p>')


def _fill_card(card: Card) -> None:
    low, high = card.take("partyMinLevel"), card.take("partyMaxLevel")
    if low is not None or high is not None:
        card.stats.append(
            ("Party level", f"{low}+" if high is None else f"up to {high}" if low is None else span(low, high))
        )
    card.stats.append(("Chance", percent(card.take("chance", 100) / 100)))
    if card.take("oneOff"):
        card.subtitle.append(html("Happens once"))
    add_stacks(card, "Monsters", "monsters", card.take("monsters", ()))
    add_stacks(card, "Loot", "items", card.take("loot", ()))
    has_only_treasure = not (card.entry.value.get("loot") or card.entry.value.get("monsters"))
    add_treasure(card, "From its treasure", EMPTY if has_only_treasure else _TREASURE_IS_EXTRA)


def _loot_note(context: Context, holder: Compiled, path: Steps, target: Compiled) -> str:
    certainty = "always" if quantity_range(record_at(holder, path))[0] else "sometimes"
    return f"{certainty} {quantity_note(context, holder, path, target)}".strip()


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
