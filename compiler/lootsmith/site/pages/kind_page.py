"""What a module in `kinds/` declares about its kind."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from ...project.compilation import Compiled
from ..index.catalog import DESIGNERS_FOLDER, CategoryField
from ..render.context import Context
from ..render.listing import ChooseColumns
from .card import Card
from .columns import default_columns
from .relations import Heading, Relation

Tile = tuple[str, str, str, str]  # A link on the home page: its name, its path, its icon's path and a caption.


class DesignerPage(NamedTuple):
    """A page about a whole kind, which a public site leaves out."""

    title: str
    caption: str
    template: str  # Also the page's file name.
    values: Callable[[Context], dict[str, Any]]  # The template's variables.

    @property
    def path(self) -> str:
        return f"{DESIGNERS_FOLDER}/{self.template}"


@dataclass(frozen=True)
class KindPage:
    """How the site shows one kind. The defaults are what a game's own kind gets."""

    kind: str
    menu_position: int = 100  # Lower comes first. Of two kinds at one position, the larger does.
    category: CategoryField | None = None  # An entry's category lends it an icon, and labels it in search results.

    # An entry's page.
    fill_card: Callable[[Card], None] = Card.short_fields
    entry_listing: Callable[[Context, Compiled], Markup] | None = None  # A table at the end of the page.
    extra_backlinks: Callable[[Context, Compiled], Iterable[tuple[Heading, Compiled, str]]] | None = None

    # How this kind's references are listed on the pages that they lead to.
    relations: tuple[Relation, ...] = ()
    omits_backlink: Callable[[tuple[str, ...], bool], bool] | None = None  # Given the field names and `x-source`.

    # The kind's list.
    columns: ChooseColumns = default_columns
    list_links: Callable[[Context], list[Markup]] | None = None  # Shown above the table.
    can_compare: bool = False  # Only for items, whose data the `listing` macro loads.

    # The rest of the site.
    home_sections: Mapping[str, Callable[[Context], list[Tile]]] = field(default_factory=dict)  # By heading.
    files: Mapping[str, Callable[[Context], str]] = field(default_factory=dict)  # By path.
    designer_pages: tuple[DesignerPage, ...] = ()
