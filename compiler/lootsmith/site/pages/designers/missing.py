"""The page that the preview shows at an address where the site has none."""

from ....base.suggest import Speller
from ...index.catalog import name_of
from ...render.text import label
from ...render.words import word
from ..context import PageContext
from ..layout import render_page


def missing_page(context: PageContext, path: str) -> str:
    catalog = context.catalog
    folder, _, name = path.partition("/")
    kind = catalog.folders.name_of(folder) or ""
    links = []
    if kind in catalog.entries:
        if nearest := catalog.get(kind, Speller(catalog.entries[kind]).nearest(name.removesuffix(".html"))):
            links.append((name_of(nearest), catalog.path(nearest)))
        links.append((label(kind), catalog.list_path(kind)))
    top = f"/{context.folder}/" if context.folder else "/"
    values = {"path": top[1:] + path, "links": [*links, (word("Home"), "index.html")]}
    return render_page(context, "serve/missing.html", word("No such page"), "", values, root=top)
