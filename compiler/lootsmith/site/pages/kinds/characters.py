"""The pages of characters."""

from ..kind_page import KindPage
from . import _creatures
from ._creature_lists import creature_columns

PAGE = KindPage(
    "characters",
    menu_position=90,
    fill_card=_creatures.fill_card,
    columns=creature_columns,
    omits_backlink=_creatures.omits_backlink,
    relations=_creatures.RELATIONS,
)
