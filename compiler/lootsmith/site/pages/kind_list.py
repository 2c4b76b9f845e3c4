"""The page that lists every entry of one kind."""

from ..render.listing import listing
from ..render.text import label
from ..render.words import word
from .context import PageContext
from .layout import render_page


def list_page(context: PageContext, kind: str) -> str:
    catalog, page = context.catalog, context.kinds[kind]
    description = catalog.compilation.project.kind(kind).schema.get("description", "")
    values = {
        "types": page.list_links(context) if page.list_links else [],
        "listing": listing(context, kind, catalog.entries[kind].values(), page.columns, page.can_compare),
    }
    return render_page(context, "list.html", label(kind), word(description), values, kind)
