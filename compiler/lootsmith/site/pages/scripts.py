"""Data that the pages load as scripts, such as the search index."""

import json
from typing import Any

from ...base.names import noun
from ..index.catalog import name_of
from ..render.context import Context
from ..render.text import label


def data_script(name: str, data: Any) -> str:
    """A script that sets `lootsmith.NAME`.

    Parsing JSON is quicker than parsing the same as code, and there `__proto__` is a key like any other.
    """
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    return f"lootsmith.{name} = JSON.parse('{quoted}');\n"


def search_index(context: Context) -> str:
    catalog = context.catalog
    labels: dict[str, int] = {}
    icons: dict[str, int] = {}
    rows = []
    for kind, entries in catalog.entries.items():
        kind_label = label(noun(kind))
        for entry in entries.values():
            category = catalog.category(entry)
            label_index = labels.setdefault(name_of(category) if category else kind_label, len(labels))
            icon_index = icons.setdefault(catalog.icon(entry), len(icons))
            tags = entry.value.get("tags")
            words = (
                [tag for tag in tags if isinstance(tag, str) and not catalog.redactor.hides_in_field(kind, "tags", tag)]
                if isinstance(tags, list)
                else []
            )
            rows.append((name_of(entry), entry.id, catalog.path(entry), label_index, icon_index, " ".join(words)))
    return data_script("index", {"labels": list(labels), "icons": list(icons), "rows": rows})
