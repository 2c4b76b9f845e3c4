"""Renders entries of one kind as a table that the reader can sort and filter."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ...project.compilation import Compiled
from .context import Context
from .text import EMPTY, label, number

_SAMPLE_SIZE = 300  # Entries looked at to choose the columns.
_MAX_FILTER_CHOICES = 300


class Column(NamedTuple):
    key: str  # Its name in the URL.
    label: str
    is_numeric: bool
    has_filter: bool
    cell: Callable[[Compiled], Any]  # A number, or HTML, or None for a blank.


ChooseColumns = Callable[[Context, str, Sequence[Compiled]], list[Column]]  # Given the kind and a sample of entries.


def listing(
    context: Context, kind: str, entries: Iterable[Compiled], choose_columns: ChooseColumns, can_compare: bool
) -> Markup:
    ordered = sorted(entries, key=context.catalog.sort_key)
    if not ordered:
        return EMPTY
    sample = ordered[:: len(ordered) // _SAMPLE_SIZE + 1]
    columns = choose_columns(context, kind, sample)
    kept, cells = [], [[f'<tr><th scope="row">{context.links.icon_link(entry)}' for entry in ordered]]
    for column in columns:
        values = list(map(column.cell, ordered))
        if any(value is not None for value in values):
            shown = {value: _cell(column, value) for value in set(values)}
            kept.append(column._replace(has_filter=column.has_filter and len(shown) <= _MAX_FILTER_CHOICES))
            cells.append([shown[value] for value in values])
    rows = Markup("\n".join(map("".join, zip(*cells, strict=True))))
    headings = [
        {"key": key, "label": name, "is_numeric": is_numeric, "has_filter": has_filter}
        for key, name, is_numeric, has_filter, _ in kept
    ]
    return context.macro("listing", label(kind).lower(), headings, rows, can_compare)


def _cell(column: Column, value: Any) -> str:
    if value is None:
        return "<td>"
    return f'<td class="n">{number(value)}' if column.is_numeric else f"<td>{value}"
