"""The encyclopedia: a compilation goes in, and the files of a static site come out.

Nothing is worked out until a file is asked for, and then only what that file needs, so that one page is quick.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from ..host.cores import spread
from ..project.compilation import Compilation
from .index.catalog import DESIGNERS
from .index.icons import ICON_FOLDER
from .pages import BALANCE, Pages, scripts
from .pages.designers.prototypes import tree_kinds, tree_path
from .render.context import Context
from .render.templating import asset_names, template_faults

__all__ = ["Site", "template_faults"]

_PAGES_FOR_MORE_CORES = 500


class Site:
    """Making a site or asking for a file raises `Unreadable` if one of the project's own templates is broken."""

    def __init__(self, compilation: Compilation) -> None:
        self._context = Context(compilation)  # This reads the templates, which may later change on the disk.

    def file(self, path: str) -> bytes | None:
        """One file, by its path from the top of the site."""
        catalog = self._context.catalog
        if path.startswith(ICON_FOLDER):
            return catalog.icons.read(path) if path in self._icon_paths() else None
        if make := self._overviews().get(path):
            return _encoded(make())
        folder, _, name = path.partition("/")
        kind = catalog.folders.name_of(folder) if folder != DESIGNERS and name.endswith(".html") else None
        if kind not in catalog.entries:
            return None
        entry = catalog.get(kind, catalog.stems(kind).name_of(name.removesuffix(".html")))
        return _encoded(self._pages.entry(entry)) if entry else None

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Every file with its path, in any order."""
        catalog, makers = self._context.catalog, self._overviews()
        for entries in catalog.entries.values():
            makers |= {catalog.path(entry): partial(self._pages.entry, entry) for entry in entries.values()}
        yield from spread(lambda path: _encoded(makers[path]()), list(makers), len(makers) > _PAGES_FOR_MORE_CORES)
        for path in sorted(self._icon_paths()):
            yield path, catalog.icons.read(path)

    @cached_property
    def _pages(self) -> Pages:
        return Pages(self._context)

    def _overviews(self) -> dict[str, Callable[[], str]]:
        """Every file but the icons and the entries' own pages."""
        context, catalog, pages = self._context, self._context.catalog, self._pages
        makers: dict[str, Callable[[], str]] = {"index.html": pages.home}
        makers |= {f"assets/{name}": partial(context.templates.asset, name) for name in asset_names()}
        makers["assets/search-index.js"] = partial(scripts.search_index, context)
        makers |= {catalog.list_path(kind): partial(pages.kind, kind) for kind in catalog.entries}
        if "items" in catalog.entries:
            makers["assets/item-stats.js"] = partial(scripts.item_stats, context)
        if not catalog.is_public:
            makers |= {tree_path(context, kind): partial(pages.prototypes, kind) for kind in context.once(tree_kinds)}
            makers |= {BALANCE: pages.balance} if "items" in catalog.entries else {}
        return makers

    def _icon_paths(self) -> set[str]:
        return self._context.once(_icon_paths)


def _icon_paths(context: Context) -> set[str]:
    catalog = context.catalog
    icons = (entry.value.get("icon") for entries in catalog.entries.values() for entry in entries.values())
    return set(map(catalog.icons.path, icons)) - {""}


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
