"""Entries of one kind go in, and their list comes out: a table whose columns are what most of them have."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ...project.compilation import Compiled
from ..index.catalog import description_of
from ..render.context import Context
from ..render.text import NOTHING, html, label, number
from .kinds.items import slot_text

_SAMPLE = 300  # Entries looked at to choose the columns.
_MOST_COLUMNS = 6
_LONGEST_CELL = 32
_LONGEST_DESCRIPTION = 110
_NOT_COLUMNS = frozenset({"id", "name", "description", "icon", "hidden", "autoFillRanges", "affectedProperty"})
_PREFERRED = {
    "skills": {"type": "Type", "hitDamage": "Damage", "skillDelay": "Cooldown (ms)", "castTime": "Cast time (ms)"},
    "classPaths": {},
    "itemTypes": {},
}


class Column(NamedTuple):
    key: str  # Its name in the URL.
    label: str
    is_numeric: bool
    has_filter: bool
    cell: Callable[[Compiled], Any]  # A number, or HTML, or None for a blank.


def listing(context: Context, kind: str, entries: Iterable[Compiled], with_type: bool = True) -> Markup:
    ordered = sorted(entries, key=context.catalog.sort_key)
    if not ordered:
        return NOTHING
    sample = ordered[:: len(ordered) // _SAMPLE + 1]
    columns = _item_columns(context, sample, with_type) if kind == "items" else _plain_columns(context, kind, sample)
    kept, cells = [], [[f'<tr><th scope="row">{context.catalog.tile(entry)}' for entry in ordered]]
    for column in columns:
        values = list(map(column.cell, ordered))
        if any(value is not None for value in values):
            shown = {value: _cell(column, value) for value in set(values)}
            kept.append(column._replace(has_filter=column.has_filter and len(shown) <= _SAMPLE))
            cells.append([shown[value] for value in values])
    rows = Markup("\n".join(map("".join, zip(*cells, strict=True))))
    headings = [
        {"key": key, "label": name, "is_numeric": is_numeric, "has_filter": has_filter}
        for key, name, is_numeric, has_filter, _ in kept
    ]
    return context.part("listing", label(kind).lower(), headings, rows, kind == "items")


def _cell(column: Column, value: Any) -> str:
    if value is None:
        return "<td>"
    return f'<td class="n">{number(value)}' if column.is_numeric else f"<td>{value}"


def _item_columns(context: Context, sample: Sequence[Compiled], with_type: bool) -> list[Column]:
    catalog = context.catalog

    def item_type(item: Compiled) -> Markup | None:
        return catalog.mention("itemTypes", item.value["type"]) if "type" in item.value else None

    def damage(item: Compiled) -> float | None:
        totals = context.damage(item)
        return totals.mean if totals else None

    return [
        *([Column("type", "Type", False, True, item_type)] if with_type else []),
        Column("slot", "Slot", False, True, lambda item: html(slot_text(context, item)) or None),
        Column("cost", "Cost", True, True, lambda item: item.value.get("cost")),
        Column("damage", "Mean damage", True, True, damage),
        *_attribute_columns(context, sample, 3 if with_type else 4),
    ]


def _attribute_columns(context: Context, sample: Sequence[Compiled], most: int) -> list[Column]:
    def column(key: str) -> Column:
        name = context.catalog.title("attributes", key)
        return Column(
            f"attributes.{key}", name, True, True, lambda entry: _number(entry.value.get("attributes", {}).get(key))
        )

    pairs = (pair for entry in sample for pair in entry.value.get("attributes", {}).items())
    is_secret = context.catalog.secrets.covers_reference
    used = Counter(key for key, value in pairs if _number(value) and not is_secret(("attributes",), key))
    return [column(key) for key, _ in used.most_common(most)]


def _plain_columns(context: Context, kind: str, sample: Sequence[Compiled]) -> list[Column]:
    shape, secrets = context.shape(kind), context.catalog.secrets

    def column(key: str, name: str) -> Column:
        def text(entry: Compiled) -> Markup | None:
            value = entry.value.get(key)
            if isinstance(value, str) and value in shape.child(key).options and not secrets.covers_in(kind, key, value):
                return html(label(value))
            return (
                None
                if value is None or isinstance(value, dict | list)
                else context.fields.show(value, shape.child(key))
            )

        if all(_number(entry.value[key]) is not None for entry in sample if key in entry.value):
            return Column(f"field.{key}", name, True, True, lambda entry: _number(entry.value.get(key)))
        values = [entry.value[key] for entry in sample if isinstance(entry.value.get(key), str | bool)]
        return Column(f"field.{key}", name, False, len(set(values)) < len(values), text)

    def description(entry: Compiled) -> Markup | None:
        text = description_of(entry)
        return escape(text if len(text) <= _LONGEST_DESCRIPTION else text[:_LONGEST_DESCRIPTION].rstrip() + "…") or None

    used = Counter(key for entry in sample for key, value in entry.value.items() if _fits(value))
    common = {
        key: label(key) for key, uses in used.most_common() if key not in _NOT_COLUMNS and 4 * uses >= len(sample)
    }
    names = [(key, name) for key, name in _PREFERRED.get(kind, common).items() if not secrets.covers_key(key, shape)]
    columns = [column(key, name) for key, name in names[:_MOST_COLUMNS]]
    if kind in ("characters", "monsters"):
        columns = columns[:3] + _attribute_columns(context, sample, 4)
    return columns + ([Column("description", "Description", False, False, description)] if len(columns) < 5 else [])


def _number(value: Any) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _fits(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _LONGEST_CELL)
