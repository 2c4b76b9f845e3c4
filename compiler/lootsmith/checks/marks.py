"""Finds the values that a schema marks as references (`x-ref`), as dice (`x-format`) or as requirements."""

from typing import Any, NamedTuple

from ..compilation import Reference
from ..model import Map, Seq, Spot, Steps, map_of
from ..schema.shape import Link, Shape


class Marks(NamedTuple):
    references: list[Reference]
    formulas: list[tuple[Steps, str, Spot]]
    requirements: list[tuple[Steps, Map]]


def find_marks(value: Map, shape: Shape) -> Marks:
    marks = Marks([], [], [])
    if shape.has_marks:
        _mapping(value, shape, (), marks)
    return marks


def _mapping(value: Map, shape: Shape, path: Steps, marks: Marks) -> None:
    spots, fields = value.at, shape.fields
    for key, inner in value.items():
        child = fields.get(key)
        if child is None:
            if shape.key_link:
                marks.references.append(Reference((*path, key), key, shape.key_link, spots[key], True))
            if shape.is_requirements and "." in key:
                head, _, tail = key.partition(".")
                _mapping(map_of(head, map_of(tail, inner, spots[key]), spots[key]), shape, path, marks)
                continue
            child = shape.child(key)
        if child.has_marks and type(inner) is not int:
            _value(inner, child, spots[key], (*path, key), marks)


def _value(value: Any, shape: Shape, spot: Spot, path: Steps, marks: Marks, link: Link | None = None) -> None:
    sort = type(value)
    if sort is str:
        if link := shape.link or link:
            marks.references.append(Reference(path, value, link, spot, False))
        elif shape.is_dice:
            marks.formulas.append((path, value, spot))
    elif sort is Map:
        if shape.is_requirements:
            marks.requirements.append((path, value))
        _mapping(value, shape, path, marks)
    elif sort is Seq:
        inner = shape.child(0)
        for index, member in enumerate(value):
            _value(member, inner, value.at[index], (*path, index), marks, shape.link)
