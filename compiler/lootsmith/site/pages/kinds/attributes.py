"""The pages of attributes, which show their fields generically."""

from ..kind_page import KindPage

PAGE = KindPage("attributes", menu_position=120)
