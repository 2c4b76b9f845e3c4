"""The site as `serve` shows it, which can also say where an entry's page is and answer for a page that is missing."""

from functools import partial

from . import Site
from .pages.designers.missing import missing_page


class PreviewSite(Site):
    def path_of(self, kind: str, entry_id: str) -> str | None:
        """Within any language's folder. None for an entry that has no page."""
        catalog = self._editions[""].context.catalog
        entry = catalog.get(kind, entry_id)
        return catalog.path(entry) if entry else None

    def language_prefix(self, path: str) -> str:
        """The start of a path that names its language, such as `de/`."""
        return path.removesuffix(self._locate(path)[1])

    def missing_page(self, path: str) -> bytes:
        edition, within = self._locate(path)
        return edition.render("index.html", partial(missing_page, edition.context, within))
