"""The encyclopedia: renders a compilation as the files of a static site.

Nothing is worked out until a file is asked for, and then only what that file needs, so that one page is quick.
Imports run one way: `pages` uses `render`, which uses `index`.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from ..host.cores import parallel_map
from ..project.compilation import Compilation
from .changes import Fingerprints, fingerprints
from .index.aliases import without_aliases
from .index.catalog import DESIGNERS_FOLDER
from .index.icons import ICON_FOLDER
from .index.own_assets import own_assets
from .index.presented import presented
from .index.redact import redacted
from .pages.context import PageContext
from .pages.entry import entry_page
from .pages.overviews import overview_files
from .render.context import Context
from .render.templating import template_faults

__all__ = ["Site", "template_faults"]

_PAGES_FOR_MORE_CORES = 500


class Site:
    """Making a site or asking for a file raises `Unreadable` if one of the project's own templates is broken."""

    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        named = presented(compilation)
        shown = redacted(named)
        self._has_aliases = shown is not named
        self._context = PageContext(shown)  # This reads the templates, which may later change on the disk.

    def __reduce__(self) -> tuple[object, ...]:
        return Site, (replace(self._compilation, _results={}),)  # A spawned worker works out the rest again.

    def file(self, path: str) -> bytes | None:
        """One file, by its path from the top of the site."""
        catalog = self._context.catalog
        if path.startswith(ICON_FOLDER) and path in self._icon_paths():
            return catalog.icons.read(path)
        if make := overview_files(self._context).get(path):
            return self._encoded(make())
        if file := self._own_assets.get(path):
            return file.read_bytes()
        folder, _, name = path.partition("/")
        kind = catalog.folders.name_of(folder) if folder != DESIGNERS_FOLDER and name.endswith(".html") else None
        if kind not in catalog.entries:
            return None
        entry = catalog.get(kind, catalog.stems(kind).name_of(name.removesuffix(".html")))
        return self._encoded(entry_page(self._context, entry)) if entry else None

    def files(self, left_out: Container[str] = ()) -> Iterator[tuple[str, bytes]]:
        """Every file with its path, in any order."""
        paths = [path for path in self._makers if path not in left_out]
        yield from parallel_map(self._make, paths, len(self._makers) > _PAGES_FOR_MORE_CORES)
        for path in sorted(self._icon_paths()):
            yield path, self._context.catalog.icons.read(path)
        for path, file in self._own_assets.items():
            if path not in self._makers and path not in self._icon_paths():
                yield path, file.read_bytes()

    @cached_property
    def _own_assets(self) -> dict[str, Path]:
        return own_assets(self._compilation)

    def fingerprints(self) -> Fingerprints:
        """What the pages of entries are made from, to compare with a later site's."""
        return fingerprints(self._context)

    @cached_property
    def _makers(self) -> dict[str, Callable[[], str]]:
        catalog, makers = self._context.catalog, overview_files(self._context)
        for entries in catalog.entries.values():
            makers |= {catalog.path(entry): partial(entry_page, self._context, entry) for entry in entries.values()}
        return makers

    def _make(self, path: str) -> bytes:
        return self._encoded(self._makers[path]())

    def _encoded(self, text: str) -> bytes:
        return (without_aliases(text) if self._has_aliases else text).encode("utf-8", "replace")

    def _icon_paths(self) -> set[str]:
        return self._context.cached(_icon_paths)


def _icon_paths(context: Context) -> set[str]:
    catalog = context.catalog
    icons = (entry.value.get("icon") for entries in catalog.entries.values() for entry in entries.values())
    return set(map(catalog.icons.path, icons)) - {""}
