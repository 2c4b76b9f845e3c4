"""Finds the values that a schema annotates as references (`x-ref`), as dice (`x-format`) or as requirements."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from ..base.model import Map, Seq, Spot, Steps, map_of
from ..project.compilation import Formula, Reference
from ..schema.shape import Link, Shape

_reference = partial(tuple.__new__, Reference)  # Twice as fast as calling the class, and a game has millions.


@lru_cache(4096)
def _shared(path: Steps) -> Steps:
    """One copy of a path that many entries have."""
    return path


class Annotated(NamedTuple):
    references: list[Reference]
    formulas: list[Formula]
    requirements: list[tuple[Steps, Map]]


def find_annotated(value: Map, shape: Shape) -> Annotated:
    found = Annotated([], [], [])
    if shape.has_references_or_dice:
        _mapping(value, shape, (), found)
    return found


def _mapping(value: Map, shape: Shape, path: Steps, found: Annotated) -> None:
    if shape.narrow:
        shape = shape.narrow(value)
    fields, plain = shape.fields, shape.fields_without_references_or_dice
    if shape.is_requirements:
        found.requirements.append((path, value))
    for key, inner in value.items():
        if key in plain:
            continue
        child = fields.get(key)
        if child is None:
            if shape.key_link:
                found.references.append(_reference(((*path, key), key, shape.key_link, value.at[key], True)))
            if shape.is_requirements and "." in key:
                head, _, tail = key.partition(".")
                _value(map_of(tail, inner, value.at[key]), shape.child(head), value.at[key], (*path, head), found)
                continue
            if type(inner) is int or not (child := shape.child(key)).has_references_or_dice:
                continue
        sort = type(inner)
        if sort is int:
            continue
        if sort is Map:
            _mapping(inner, child, (*path, key), found)
        elif sort is str and child.link:  # The commonest case, which is worth saving a call.
            found.references.append(_reference((_shared((*path, key)), inner, child.link, value.at[key], False)))
        else:
            _value(inner, child, value.at[key], (*path, key), found)


def _value(value: Any, shape: Shape, spot: Spot, path: Steps, found: Annotated, link: Link | None = None) -> None:
    sort = type(value)
    if shape.narrow and sort is not Map:
        shape = shape.narrow(value)
    if sort is str:
        if link := shape.link or link:
            found.references.append(_reference((path, value, link, spot, False)))
        elif shape.is_dice:
            found.formulas.append(Formula(path, value, spot, shape.formula_traits))
    elif sort is Map:
        _mapping(value, shape, path, found)
    elif sort is Seq:
        inner = shape.child(0)
        for index, member in enumerate(value):
            if shape.positions:
                inner = shape.position(index)
            if type(member) is Map:
                _mapping(member, inner, (*path, index), found)
            else:
                _value(member, inner, value.at[index], (*path, index), found, shape.link)
