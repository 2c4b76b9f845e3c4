"""Columns that a kind can choose for its list: its fields, its most used attributes, and its description."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

from markupsafe import Markup, escape

from ...project.compilation import Compiled
from ...schema.shape import Shape
from ..index.aliases import is_alias
from ..index.catalog import description_of
from ..render.context import Context
from ..render.listing import ChooseColumns, Column
from ..render.text import as_words, html, join, label
from ..render.words import word
from .column_choice import FieldPath, member_names, scalar_at, telling_collections, telling_fields

_MAX_COLUMNS = 6
_MAX_COLUMNS_WITH_COLLECTIONS = 3  # Those are wide.
_MAX_MEMBERS = 3
_MAX_DESCRIPTION_LENGTH = 110
_CUT_WORD = re.compile("[A-Za-z]{0,20}$")


def default_columns(context: Context, kind: str, sample: Sequence[Compiled]) -> list[Column]:
    """The fields that best tell the entries apart, and then lists and the description if there is room."""
    paths = telling_fields(sample, _MAX_COLUMNS)
    columns = field_columns(context, kind, sample, paths)
    for key in telling_collections(sample):
        is_new = all(path[0] != key for path in paths) and not is_alias(key)
        if is_new and len(columns) < _MAX_COLUMNS_WITH_COLLECTIONS:
            columns.append(_collection_column(context, kind, key))
    return with_description(sample, columns)


def fixed_columns(labels: Mapping[str, str]) -> ChooseColumns:
    """These fields under these labels, and the description if there is room."""
    return lambda context, kind, sample: with_description(
        sample, [field_column(context, kind, sample, (key,), word(name)) for key, name in labels.items()]
    )


def field_columns(context: Context, kind: str, sample: Sequence[Compiled], paths: Sequence[FieldPath]) -> list[Column]:
    shown = [path for path in paths if not any(map(is_alias, path))]
    return [field_column(context, kind, sample, path, _heading(path, shown)) for path in shown]


def field_column(context: Context, kind: str, sample: Sequence[Compiled], path: FieldPath, name: str) -> Column:
    shape, key = reduce(Shape.child, path, context.shape(kind)), ".".join(("field", *path))

    def text(entry: Compiled) -> Markup | None:
        value = scalar_at(entry, path)
        if value is None or value == "":
            return None
        if isinstance(value, str) and value in shape.options and not is_alias(value):
            return html(label(value))
        return context.fields.show(value, shape)

    def figure(entry: Compiled) -> float | Markup | None:
        number = _number(scalar_at(entry, path))
        return text(entry) if number is None else number

    values = [value for entry in sample if (value := scalar_at(entry, path)) is not None]
    if not shape.link and 2 * sum(_number(value) is not None for value in values) >= len(values):
        return Column(key, name, True, True, figure)
    return Column(key, name, False, len(set(values)) < len(values), text)


def with_description(sample: Sequence[Compiled], columns: list[Column]) -> list[Column]:
    """Add a column for the description, unless the table is already wide or few entries have one."""
    if len(columns) > 4 or 4 * sum(bool(description_of(entry)) for entry in sample) < len(sample):
        return columns
    return [*columns, Column("description", word("Description"), False, False, _description)]


def attribute_column(context: Context, key: str, attributes: Callable[[Compiled], Mapping[str, Any]]) -> Column:
    def cell(entry: Compiled) -> float | Markup | None:
        value = attributes(entry).get(key)
        return context.links.text(value) if isinstance(value, str) else _number(value)

    return Column(f"attributes.{key}", context.links.title("attributes", key), True, True, cell)


def telling_attributes(sample: Sequence[Mapping[str, Any]]) -> list[str]:
    """The attributes that are most often a number other than 0, less those that are the same for all."""
    used = Counter(key for attributes in sample for key, value in attributes.items() if _number(value))
    return [
        key
        for key, _ in used.most_common()
        if not is_alias(key) and (len(sample) == 1 or any(each.get(key) != sample[0].get(key) for each in sample))
    ]


def _collection_column(context: Context, kind: str, key: str) -> Column:
    shape = context.shape(kind).child(key)

    def cell(entry: Compiled) -> Markup | None:
        value = entry.value.get(key)
        names = member_names(value)
        if isinstance(value, dict):
            shown = [context.fields.key(name, shape) for name in names[:_MAX_MEMBERS]]
        elif key == "tags" and not (shape.link or shape.child(0).link):
            shown = list(map(context.links.term, names[:_MAX_MEMBERS]))
        else:
            shown = [context.fields.show(list(names[:_MAX_MEMBERS]), shape)] if names else []
        return join([*shown, html("…")] if len(names) > _MAX_MEMBERS else shown) or None

    return Column(f"field.{key}", label(key), False, False, cell)


def _heading(path: FieldPath, paths: Sequence[FieldPath]) -> str:
    """`speed.walk` gives `Speed walk`, and `school.name` gives `School` unless the school has other columns too."""
    is_alone = sum(each[0] == path[0] for each in paths) == 1
    keys = path[:1] if is_alone and path[-1] in ("name", "id", "index", "value") else path
    return word(" ".join(as_words(" ".join(keys)).split()))


def _description(entry: Compiled) -> Markup | None:
    text = description_of(entry)
    if len(text) > _MAX_DESCRIPTION_LENGTH:
        # Not within a word, which may be the alias of a hidden entry.
        text = _CUT_WORD.sub("", text[: _MAX_DESCRIPTION_LENGTH + 1]).rstrip() + "…"
    return escape(text) or None


def _number(value: Any) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None
