"""The pages of effects, which show their fields generically."""

from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings

PAGE = KindPage("effects", menu_position=130, relations=(Relation(headings.CHANGED_BY, ("attribute", "skill")),))
