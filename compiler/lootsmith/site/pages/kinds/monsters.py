"""The pages of monsters."""

from ..kind_page import KindPage
from ..relations import Relation
from . import _creatures
from . import _headings as headings
from ._creature_lists import creature_columns

PAGE = KindPage(
    "monsters",
    menu_position=20,
    fill_card=_creatures.fill_card,
    columns=creature_columns,
    relations=(Relation(headings.DROPPED_BY, ("treasure",)), *_creatures.RELATIONS),
)
