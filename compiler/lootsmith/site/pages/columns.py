"""Columns that a kind can choose for its list: its fields, its most used attributes, and its description."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup, escape

from ...project.compilation import Compiled
from ..index.catalog import description_of
from ..render.context import Context
from ..render.listing import ChooseColumns, Column
from ..render.text import html, label

_MAX_COLUMNS = 6
_MAX_CELL_LENGTH = 32
_MAX_DESCRIPTION_LENGTH = 110
_NOT_COLUMNS = frozenset({"id", "name", "description", "icon", "hidden"})


def default_columns(context: Context, kind: str, sample: Sequence[Compiled]) -> list[Column]:
    """The fields that many of the entries have, and the description if there is room."""
    return with_description(field_columns(context, kind, sample, common_fields(sample)))


def fixed_columns(labels: Mapping[str, str]) -> ChooseColumns:
    """These fields under these labels, and the description if there is room."""
    return lambda context, kind, sample: with_description(field_columns(context, kind, sample, labels))


def common_fields(sample: Sequence[Compiled]) -> dict[str, str]:
    """Each field that has a short value in a quarter of the entries or more, with its label. Most used first."""
    used = Counter(key for entry in sample for key, value in entry.value.items() if _fits_in_cell(value))
    return {key: label(key) for key, uses in used.most_common() if key not in _NOT_COLUMNS and 4 * uses >= len(sample)}


def field_columns(context: Context, kind: str, sample: Sequence[Compiled], labels: Mapping[str, str]) -> list[Column]:
    shape, redactor = context.shape(kind), context.catalog.redactor

    def column(key: str, name: str) -> Column:
        def text(entry: Compiled) -> Markup | None:
            value = entry.value.get(key)
            if value is None or isinstance(value, dict | list):
                return None
            is_option = isinstance(value, str) and value in shape.child(key).options
            if is_option and not redactor.hides_in_field(kind, key, value):
                return html(label(value))
            return context.fields.show(value, shape.child(key))

        if all(_number(entry.value[key]) is not None for entry in sample if key in entry.value):
            return Column(f"field.{key}", name, True, True, lambda entry: _number(entry.value.get(key)))
        values = [entry.value[key] for entry in sample if isinstance(entry.value.get(key), str | bool)]
        return Column(f"field.{key}", name, False, len(set(values)) < len(values), text)

    visible = [(key, name) for key, name in labels.items() if not redactor.hides_key(key, shape)]
    return [column(key, name) for key, name in visible[:_MAX_COLUMNS]]


def with_description(columns: list[Column]) -> list[Column]:
    """Add a column for the description, unless the table is already wide."""
    return [*columns, Column("description", "Description", False, False, _description)] if len(columns) < 5 else columns


def attribute_columns(context: Context, sample: Sequence[Compiled], most: int) -> list[Column]:
    """A column for each of the attributes that the entries use most."""

    def column(key: str) -> Column:
        name = context.links.title("attributes", key)
        return Column(
            f"attributes.{key}", name, True, True, lambda entry: _number(entry.value.get("attributes", {}).get(key))
        )

    pairs = (pair for entry in sample for pair in entry.value.get("attributes", {}).items())
    is_hidden = context.catalog.redactor.hides_reference
    used = Counter(key for key, value in pairs if _number(value) and not is_hidden(("attributes",), key))
    return [column(key) for key, _ in used.most_common(most)]


def _description(entry: Compiled) -> Markup | None:
    text = description_of(entry)
    if len(text) > _MAX_DESCRIPTION_LENGTH:
        text = text[:_MAX_DESCRIPTION_LENGTH].rstrip() + "…"
    return escape(text) or None


def _number(value: Any) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _fits_in_cell(value: Any) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and len(value) <= _MAX_CELL_LENGTH)
