"""Renders entries of one kind as a table that the reader can sort and filter."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ...project.compilation import Compiled
from ..index.catalog import name_of
from .context import Context
from .language import current_language
from .namesakes import namesake_notes
from .text import EMPTY, amount, lower_label

_SAMPLE_SIZE = 300  # Entries looked at to choose the columns.
_MAX_FILTER_CHOICES = 300
_DIGITS = re.compile("[0-9]+")


class Column(NamedTuple):
    key: str  # Its name in the URL.
    label: str
    is_numeric: bool
    has_filter: bool
    cell: Callable[[Compiled], Any]  # A number with the digits to show, or HTML, or None for a blank.


ChooseColumns = Callable[[Context, str, Sequence[Compiled]], list[Column]]  # Given the kind and a sample of entries.


def listing(
    context: Context, kind: str, entries: Iterable[Compiled], choose_columns: ChooseColumns, can_compare: bool
) -> Markup:
    ordered = sorted(entries, key=_natural_order)
    if not ordered:
        return EMPTY
    columns = choose_columns(context, kind, sample_of(ordered))
    notes = {entry: f" <small>{escape(note)}</small>" for entry, note in context.cached(namesake_notes, kind).items()}
    kept, link = [], context.links.icon_link
    cells = [[f'<tr><th scope="row">{link(entry)}{notes.get(entry, "")}' for entry in ordered]]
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
    return context.macro("listing", lower_label(kind), headings, rows, can_compare)


def sample_of(entries: Sequence[Compiled]) -> Sequence[Compiled]:
    return entries[:: len(entries) // _SAMPLE_SIZE + 1]


def _natural_order(entry: Compiled) -> tuple[str, str]:
    """By name, with `Sword 2` before `Sword 10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), current_language().sort_key(name_of(entry))), entry.id


def _cell(column: Column, value: Any) -> str:
    if value is None:
        return "<td>"
    shown = value if isinstance(value, Markup) else amount(value)
    return f'<td class="n">{shown}' if column.is_numeric else f"<td>{shown}"
