"""The site as `serve` shows it, which can also say where an entry's page is and answer for a page that is missing."""

from . import Site
from .pages.designers.missing import missing_page


class PreviewSite(Site):
    def path_of(self, kind: str, entry_id: str) -> str | None:
        """None for an entry that has no page."""
        entry = self._context.catalog.get(kind, entry_id)
        return self._context.catalog.path(entry) if entry else None

    def missing_page(self, path: str) -> bytes:
        return missing_page(self._context, path).encode("utf-8", "replace")
