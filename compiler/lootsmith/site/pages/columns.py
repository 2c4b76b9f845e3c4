"""Columns that a kind can choose for its list: its fields, its most used attributes, and its description."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

from markupsafe import Markup, escape

from ...project.compilation import Compiled
from ...schema.shape import Shape
from ..index.catalog import description_of
from ..render.context import Context
from ..render.listing import ChooseColumns, Column
from ..render.text import html, label
from .column_choice import FieldPath, telling_fields, value_at

_MAX_COLUMNS = 6
_MAX_DESCRIPTION_LENGTH = 110


def default_columns(context: Context, kind: str, sample: Sequence[Compiled]) -> list[Column]:
    """The fields that best tell the entries apart, and the description if there is room."""
    return with_description(sample, field_columns(context, kind, sample, telling_fields(sample, _MAX_COLUMNS)))


def fixed_columns(labels: Mapping[str, str]) -> ChooseColumns:
    """These fields under these labels, and the description if there is room."""
    return lambda context, kind, sample: with_description(
        sample, [field_column(context, kind, sample, (key,), name) for key, name in labels.items()]
    )


def field_columns(context: Context, kind: str, sample: Sequence[Compiled], paths: Sequence[FieldPath]) -> list[Column]:
    def is_hidden(path: FieldPath) -> bool:
        shapes = (reduce(Shape.child, path[:depth], context.shape(kind)) for depth in range(len(path)))
        return any(map(context.catalog.redactor.hides_key, path, shapes))

    return [field_column(context, kind, sample, path, _heading(path)) for path in paths if not is_hidden(path)]


def field_column(context: Context, kind: str, sample: Sequence[Compiled], path: FieldPath, name: str) -> Column:
    shape, key = reduce(Shape.child, path, context.shape(kind)), ".".join(("field", *path))

    def text(entry: Compiled) -> Markup | None:
        value = value_at(entry, path)
        if value is None or value == "":
            return None
        if isinstance(value, str) and value in shape.options and not context.catalog.redactor.hides_value(value, shape):
            return html(label(value))
        return context.fields.show(value, shape)

    def figure(entry: Compiled) -> float | Markup | None:
        number = _number(value_at(entry, path))
        return text(entry) if number is None else number

    values = [value for entry in sample if (value := value_at(entry, path)) is not None]
    if not shape.link and 2 * sum(_number(value) is not None for value in values) >= len(values):
        return Column(key, name, True, True, figure)
    return Column(key, name, False, len(set(values)) < len(values), text)


def with_description(sample: Sequence[Compiled], columns: list[Column]) -> list[Column]:
    """Add a column for the description, unless the table is already wide or few entries have one."""
    if len(columns) > 4 or 4 * sum(bool(description_of(entry)) for entry in sample) < len(sample):
        return columns
    return [*columns, Column("description", "Description", False, False, _description)]


def attribute_column(context: Context, key: str, attributes: Callable[[Compiled], Mapping[str, Any]]) -> Column:
    def cell(entry: Compiled) -> float | Markup | None:
        value = attributes(entry).get(key)
        return context.links.text(value) if isinstance(value, str) else _number(value)

    return Column(f"attributes.{key}", context.links.title("attributes", key), True, True, cell)


def telling_attributes(context: Context, sample: Sequence[Mapping[str, Any]]) -> list[str]:
    """The attributes that are most often a number other than 0, less those that are the same for all."""
    used = Counter(key for attributes in sample for key, value in attributes.items() if _number(value))
    is_hidden = context.catalog.redactor.hides_reference
    return [
        key
        for key, _ in used.most_common()
        if not is_hidden(("attributes",), key)
        and (len(sample) == 1 or any(each.get(key) != sample[0].get(key) for each in sample))
    ]


def _heading(path: FieldPath) -> str:
    """`school.name` gives `School`, and `speed.walk` gives `Speed walk`."""
    return label(" ".join([path[0], *(key for key in path[1:] if key not in ("name", "id", "index", "value"))]))


def _description(entry: Compiled) -> Markup | None:
    text = description_of(entry)
    if len(text) > _MAX_DESCRIPTION_LENGTH:
        text = text[:_MAX_DESCRIPTION_LENGTH].rstrip() + "…"
    return escape(text) or None


def _number(value: Any) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None
