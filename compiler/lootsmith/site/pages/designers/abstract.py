"""The page of an abstract entry, to which a child's values can be traced."""

from collections.abc import Callable
from functools import partial

from ....project.compilation import Compiled
from ...index.filenames import hashed_stem
from ...render.text import label
from ..context import PageContext
from ..layout import render_page
from .origins import Origins
from .prototypes import abstract_path, tree_path


def abstract_pages(context: PageContext) -> dict[str, Callable[[], str]]:
    """The function that makes each, by its path."""
    entries = (entry for row in context.catalog.compilation.prototypes.values() for entry in row.values())
    return {abstract_path(entry): partial(_abstract_page, context, entry) for entry in entries}


def _abstract_page(context: PageContext, entry: Compiled) -> str:
    values = {
        "kind": label(entry.kind),
        "tree_path": f"{tree_path(context, entry.kind)}#{hashed_stem(entry.id)}",
        "designer": context.cached(Origins).template_values(entry),
    }
    return render_page(context, "abstract.html", entry.id, "", values)
