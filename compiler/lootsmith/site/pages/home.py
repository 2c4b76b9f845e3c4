"""The home page."""

from collections import Counter

from ..index.catalog import Catalog
from ..render.text import label
from ..render.words import say_count, word
from .context import PageContext
from .kind_page import Tile
from .layout import designer_links, render_page


def home_page(context: PageContext) -> str:
    catalog = context.catalog
    sections = [(word("Browse"), [_kind_tile(catalog, kind) for kind in catalog.entries])]
    for page in context.kinds.values():
        sections += [
            (word(heading), found) for heading, tiles in page.home_sections.items() if (found := tiles(context))
        ]
    for_designers = [(title, path, "", caption) for title, path, caption in context.cached(designer_links)]
    values = {
        "total": _entries(sum(map(len, catalog.entries.values()))),
        "search": context.macro("search", word("Search everything")),
        "shelves": [*sections, (word("For designers"), for_designers)],
    }
    return render_page(context, "home.html", word(context.project.site.title), "", values, root="")


def _kind_tile(catalog: Catalog, kind: str) -> Tile:
    """A link to a kind's list, with the icon that most of its entries have."""
    entries = catalog.entries[kind].values()
    icons = Counter(filter(None, map(catalog.icon, entries)))
    icon = icons.most_common(1)[0][0] if icons else ""
    return label(kind), catalog.list_path(kind), icon, _entries(len(entries))


def _entries(count: int) -> str:
    return say_count("{count} entry", "{count} entries", count)
