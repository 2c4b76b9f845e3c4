"""Which child elements a shape has in XML. The XSD generator, the structure check and the reader all ask here."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..base.names import fold, singular, upper_first
from .shape import ANY_LIST, TEXT, Shape

_ID = Shape(types=TEXT.types, description="The id.")


class Child(NamedTuple):
    tag: str
    field: str | None  # None for a member of a list or mapping.
    shape: Shape  # Of the element's own content.
    is_bare: bool = False  # A member of the field, written without the field's wrapper.


def is_list(shape: Shape) -> bool:
    return shape.types_but_null == ANY_LIST.types


def is_mapping(shape: Shape) -> bool:
    return shape.rest is not None and not shape.fields


def is_value(shape: Shape) -> bool:
    return bool(shape.types) and shape.is_scalar


def repeats_as_list(shape: Shape) -> bool:
    """Whether a field's element may be written once for each member. Any other repeats only to give two operators."""
    return not shape.types or (is_list(shape) and not shape.member_tag)


@lru_cache(4096)
def children(shape: Shape, tag: str) -> dict[str, Child]:
    """The elements that may stand in an element of this shape and name, by folded tag."""
    found: list[Child] = []
    if is_list(shape) or is_mapping(shape):
        member = member_shape(shape)
        tags = [shape.member_tag, singular(tag) if singular(tag) != tag else None]
        tags += ["Id"] if is_list(shape) and "string" in member.types else []
        found = [Child(upper_first(name), None, member) for name in tags if name]
    for name, field in [*shape.fields.items(), *((alias, shape.fields[to]) for alias, to in shape.aliases.items())]:
        found.append(Child(upper_first(name), name, field))
    for name, field in shape.fields.items():
        if is_list(field) or is_mapping(field):
            found.append(Child(upper_first(singular(name)), name, member_shape(field), is_bare=True))
    if shape.link and is_value(shape):
        found.append(Child("Id", "id", _ID))
    by_tag: dict[str, Child] = {}
    for child in found:
        by_tag.setdefault(fold(child.tag), child)
    return by_tag


@lru_cache(4096)
def member_shape(shape: Shape) -> Shape:
    """A member of a list may hold its text in an <Id>, and one of a mapping has an <Id> and a <Value>."""
    if is_list(shape):
        member = shape.child(0)
        if not is_value(member):
            return member
        return replace(member, fields={"id": _ID})
    value = shape.child("")
    inner = {child.tag: child.shape for child in children(value, "Value").values()}
    return Shape(types=frozenset({"object", "string"}), fields=inner | {"Id": _ID, "Value": value})
