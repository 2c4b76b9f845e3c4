"""Finds the values that a schema marks as references (`x-ref`) or as dice (`x-format`)."""

from functools import lru_cache
from typing import Any, NamedTuple

from ..compilation import Reference
from ..model import Map, Seq, Spot, Steps, map_of
from ..schema.shape import Link, Shape


class Marks(NamedTuple):
    references: list[Reference]
    formulas: list[tuple[Steps, str, Spot]]


def find_marks(value: Map, shape: Shape) -> Marks:
    marks = Marks([], [])
    if _has_marks(shape):
        _mapping(value, shape, (), marks)
    return marks


def _mapping(value: Map, shape: Shape, path: Steps, marks: Marks) -> None:
    if shape.key_link:
        link, fields = shape.key_link, shape.fields
        marks.references.extend(
            [Reference((*path, key), key, link, spot, True) for key, spot in value.at.items() if key not in fields]
        )
    marked = _marked_fields(shape)
    for key, inner in value.items():
        if key in marked:
            _value(inner, marked[key], value.at[key], (*path, key), marks)
        elif key not in shape.fields:
            if shape.is_requirements and "." in key:
                head, _, tail = key.partition(".")
                _mapping(map_of(head, map_of(tail, inner, value.at[key]), value.at[key]), shape, path, marks)
            elif _has_marks(child := shape.child(key)):
                _value(inner, child, value.at[key], (*path, key), marks)


def _value(value: Any, shape: Shape, spot: Spot, path: Steps, marks: Marks, link: Link | None = None) -> None:
    sort = type(value)
    if sort is str:
        if link := shape.link or link:
            marks.references.append(Reference(path, value, link, spot, False))
        elif shape.is_dice:
            marks.formulas.append((path, value, spot))
    elif sort is Map:
        _mapping(value, shape, path, marks)
    elif sort is Seq:
        inner = shape.child(0)
        for index, member in enumerate(value):
            _value(member, inner, value.at[index], (*path, index), marks, shape.link)


@lru_cache(4096)
def _marked_fields(shape: Shape) -> dict[str, Shape]:
    return {name: field for name, field in shape.fields.items() if _has_marks(field)}


@lru_cache(4096)
def _has_marks(shape: Shape) -> bool:
    waiting, seen = [shape], {shape}
    while waiting:
        each = waiting.pop()
        if each.link or each.key_link or each.is_dice:
            return True
        below = {*each.fields.values(), *(inner for _, inner in each.patterns), each.rest or each, each.members or each}
        waiting += below - seen
        seen |= below
    return False
