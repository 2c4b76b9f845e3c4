"""The search index, and the page that shows every result."""

from collections.abc import Iterator

from ...base.names import noun
from ...project.compilation import Compiled
from ..index.aliases import is_alias
from ..index.catalog import name_of
from ..render.context import Context
from ..render.listing import sample_of
from ..render.namesakes import namesake_notes
from ..render.text import label
from ..render.words import word
from .column_choice import naming_field, scalar_at
from .context import PageContext
from .layout import render_page
from .scripts import data_script


def search_page(context: PageContext) -> str:
    return render_page(context, "search.html", word("Search"), "", {}, root="")


def search_index(context: Context) -> str:
    """A row is an entry's name, id, path, label, icon and tags, then its note if it has one."""
    catalog = context.catalog
    labels: dict[str, int] = {}
    icons: dict[str, int] = {}
    rows = []
    for kind, entries in catalog.entries.items():
        kind_label, notes, called = (
            label(noun(kind)),
            context.cached(namesake_notes, kind),
            _names_for_numbers(context, kind),
        )
        for entry in entries.values():
            category = catalog.category(entry)
            label_index = labels.setdefault(name_of(category) if category else kind_label, len(labels))
            icon_index = icons.setdefault(catalog.icon(entry), len(icons))
            name, note = (called[entry], entry.id) if entry in called else (name_of(entry), notes.get(entry))
            row = name, entry.id, catalog.path(entry), label_index, icon_index, " ".join(_tags(context, entry))
            rows.append((*row, note) if note else row)
    kinds = [(catalog.folders.stem_of(kind), label(kind)) for kind in catalog.entries]
    return data_script("index", {"labels": list(labels), "icons": list(icons), "kinds": kinds, "rows": rows})


def _names_for_numbers(context: Context, kind: str) -> dict[Compiled, str]:
    """What to search by, for entries that have only a number for a name."""
    entries = list(context.catalog.entries[kind].values())
    path = naming_field(sample_of(entries))
    texts = ((entry, scalar_at(entry, path)) for entry in entries if name_of(entry).isdecimal()) if path else ()
    return {entry: context.links.text(text).striptags() for entry, text in texts if isinstance(text, str) and text}


def _tags(context: Context, entry: Compiled) -> Iterator[str]:
    tags = entry.value.get("tags")
    for tag in tags if isinstance(tags, list) else ():
        if isinstance(tag, str) and not is_alias(tag):
            yield word(tag)
