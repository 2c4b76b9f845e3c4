"""Finds the modules in `kinds/`, and sets up one site with what they declare."""

from collections.abc import Sequence

from ...host.packages import modules
from ...project.compilation import Compilation
from ..index.catalog import Catalog
from ..render.context import Context
from . import kinds
from .kind_page import DesignerPage, KindPage


class PageContext(Context):
    """A rendering context that also has a `KindPage` for every kind."""

    def __init__(self, compilation: Compilation, folder: str = "", languages: Sequence[str] = ()) -> None:
        self.folder = folder  # That of this language, among `languages`.
        self.page_path = ""  # Of the page that is being made, within the folder.
        declared: list[KindPage] = [module.PAGE for module in modules(kinds.__name__)]
        pages = {kind: KindPage(kind) for kind in compilation.entries} | {page.kind: page for page in declared}

        def menu_order(kind: str) -> tuple[int, bool, int, str]:
            is_of_links = any("+" in key for key in compilation.project.kind(kind).id_key)
            return pages[kind].menu_position, is_of_links, -len(compilation.entries.get(kind, ())), kind

        self.kinds = {kind: pages[kind] for kind in sorted(pages, key=menu_order)}
        categories = {page.kind: page.category for page in declared if page.category}
        super().__init__(Catalog(compilation, sorted(compilation.entries, key=menu_order), categories, languages))

    def designer_pages(self) -> list[DesignerPage]:
        """Those of the kinds that have entries. A public site has none."""
        if self.catalog.is_public:
            return []
        return [page for kind in self.catalog.entries for page in self.kinds[kind].designer_pages]
