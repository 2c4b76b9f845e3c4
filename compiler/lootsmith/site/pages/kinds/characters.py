"""The pages of characters."""

from ..kind_page import KindPage
from . import _creatures

PAGE = KindPage(
    "characters",
    menu_position=90,
    fill_card=_creatures.fill_card,
    columns=_creatures.columns,
    relations=_creatures.RELATIONS,
)
