"""Turns an XML entry into fields. The shape decides what is a list or a mapping, never the number of children."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from ....base import codes
from ....base.findings import Place, fault
from ....base.model import Map, Seq, Source, Spot, Steps, make_spot, new_map, new_seq, value_span
from ....base.names import camel, fold, lower_first, plural
from ....base.wording import listing, quote
from ....schema.scalars import is_null
from ....schema.shape import ANY, ANY_LIST, Shape
from ....schema.xml_layout import children, is_list, is_mapping, is_value, repeats_as_list
from ....schema.xsd import XML_OPERATORS
from ...lists import split_list
from ...raw import LEFT_OUT, ParsedFile, Repeat, Route, duplicate_key
from .own_op import OPERATOR_SPELLER, with_own_op_as_field
from .spellings import normalize_spellings
from .tree import MARKUP_IN_TEXT, NIL, Element

_LIST_OPERATORS = ("add", "remove", "each", "edit")
_OBJECT = frozenset({"object"})
_tag_of = attrgetter("tag")


class _Field(NamedTuple):
    """What some of a record's children stand for."""

    key: str
    shape: Shape
    written: list[int]  # Which of the record's children it is written in,
    bare: list[int]  # and those that are its members without its wrapper. The first of them is in `written` too.
    is_one_value: bool


@lru_cache(4096)
def _fields_of(shape: Shape, tag: str, *child_tags: str) -> list[_Field]:
    """The fields that a record with these children has, in the order that they are first written."""
    found: dict[str, _Field] = {}
    for index, child_tag in enumerate(child_tags):
        key, is_bare, inner = _stands_for(shape, tag, child_tag)
        field = found.setdefault(key, _Field(key, inner, [], [], False))
        if not (is_bare and field.bare):
            field.written.append(index)
        if is_bare:
            field.bare.append(index)
    return [
        _Field(key, inner, written, bare, is_value(inner) and len(written) == 1 and not bare)
        for key, inner, written, bare, _ in found.values()
    ]


@lru_cache(4096)
def _stands_for(shape: Shape, tag: str, child_tag: str) -> tuple[str, bool, Shape]:
    found = children(shape, tag).get(fold(child_tag))
    key = found.field if found and found.field else camel(child_tag)
    return key, bool(found and found.is_bare), shape.child(shape.aliases.get(key, key))


def _elements_of(field: _Field, inside: Sequence[Element]) -> list[Element]:
    """Those that a field is written in, with a wrapper put round its bare members."""
    if not field.bare:
        return [inside[index] for index in field.written]
    wrapper = inside[field.bare[0]].wrapper(field.key, [inside[index] for index in field.bare])
    group = [wrapper if index == field.bare[0] else inside[index] for index in field.written]
    if any(each.op or each.text for each in group):
        return group
    return [group[0].with_children([member for each in group for member in each.children])]


class Converter:
    """Converts elements to fields. `lists` has the fields with no schema that repeat in other files of the kind."""

    def __init__(self, source: Source, parsed: ParsedFile, lists: frozenset[Route]) -> None:
        self._source = source
        self._parsed = parsed
        self._lists = lists

    def spot(self, element: Element) -> Spot:
        """The key is the start tag. The value is the text, or the whole element where it holds others."""
        if element.text and not element.children:
            return self._source, element.offset, element.text_offset, element.tag_length, element.text_length
        return self._source, element.offset, element.offset, element.tag_length, element.length

    def _value_spot(self, element: Element, value: Any) -> Spot:
        """As `spot`, but text that is read from among children, as in <Ammo><Id>bolt</Id></Ammo>, has its own span."""
        if type(value) is str and element.children:
            holder = element if element.text else element.children[0]
            if holder.text:
                return make_spot(self._source, element.tag_span, holder.text_span)
        return self.spot(element)

    def record(self, element: Element, shape: Shape, path: Steps) -> Map:
        if element.text:
            self.stray_text(element, path)
        fields, inside, source = Map(), element.children, self._source
        fields.at = spots = {}
        for field in _fields_of(shape, element.tag, *map(_tag_of, inside)):
            key, inner, written, bare, is_one_value = field
            first = inside[written[0]]
            if is_one_value and first.text and not (first.children or first.op or first.marks):  # Most fields.
                fields[key] = first.text
                spots[key] = source, first.offset, first.text_offset, first.tag_length, first.text_length
                continue
            group = _elements_of(field, inside) if bare or len(written) > 1 else [first]
            is_member = not inner.types and plural(key) == camel(element.tag)
            value = self._field(group, inner, (*path, key), is_member)
            if value is not LEFT_OUT:
                fields[key], spots[key] = value, self._value_spot(group[0], value)
        for mark in element.marks and self._kept_marks(element, shape, path):
            if mark.tag in fields:
                self._left_out(mark, element, path)
            else:
                fields.put(mark.tag, mark.text, self.spot(mark))
        return normalize_spellings(fields, shape, self._parsed, path) if shape.xml_form else fields

    def _kept_marks(self, element: Element, shape: Shape, path: Steps) -> list[Element]:
        """The marks that can become fields of the element's value. The others are reported."""
        kept = []
        for mark in element.marks:
            if _can_hold(mark, element, shape):
                kept.append(mark)
            else:
                self._left_out(mark, element, path)
        return kept

    def _left_out(self, mark: Element, element: Element, path: Steps) -> None:
        place = mark.place(self._source)
        name = self._source.text[mark.offset : mark.offset + mark.tag_length]
        message, hint = f"<{element.tag}> has no room for {quote(name)}, so that is left out.", "Delete the attribute."
        if mark.tag == NIL:
            message = f"<{element.tag}> cannot be null here, so {quote(name)} is left out."
            hint = 'Delete it. To take away an inherited value, write op="delete".'
        self._parsed.findings.append(fault(codes.STRAY_TEXT, place, message, hint, path=path))

    def stray_text(self, element: Element, path: Steps) -> None:
        if element.text:
            message = f"The text {quote(' '.join(element.text.split()))} is in no field, so it is left out."
            hint = "Delete it, put it in a field, or make it a <!-- comment -->."
            place = Place(self._source, element.text_offset, element.text_length)
            self._parsed.findings.append(fault(codes.STRAY_TEXT, place, message, hint, path=path))

    def _field(self, group: list[Element], shape: Shape, path: Steps, is_member: bool = False) -> Any:
        """The value of a field, from every element that has its name."""
        if group[0].op:
            are_members = is_list(shape) and repeats_as_list(shape) and not _wraps(group[0], shape)
            if all(with_own_op_as_field(each, shape.child(0) if are_members else shape).op for each in group):
                return self._operators(group, shape, path)
        if not shape.types:
            route = tuple([step for step in path if type(step) is str and step[:1] != "$"])
            if len(group) == 1:
                self._parsed.single[route] += 1
            else:
                is_plainly_list = is_member or group[0].child("id")
                texts = () if is_plainly_list else tuple(["" if each.children else each.text for each in group])
                repeat = Repeat(path, self.spot(group[0]), self.spot(group[1]), texts)
                self._parsed.repeated.setdefault(route, []).append(repeat)
            if len(group) > 1 or route in self._lists or is_member:
                return self._members(group, ANY, path)
        elif repeats_as_list(shape) and (len(group) > 1 or not _wraps(group[0], shape)):
            return self._members(group, shape.child(0), path)
        for again in group[1:]:
            self._parsed.findings.append(duplicate_key(path, self.spot(again), self.spot(group[0])))
        return self._value(group[0], shape, path)

    def _value(self, element: Element, shape: Shape, path: Steps) -> Any:
        if element.op and (element := with_own_op_as_field(element, shape)).op:
            return self._operators([element], shape, path)
        if element.marks:
            return self._marked(element, shape, path)
        inside = element.children
        if not inside:
            return (
                split_list(element.text, self._source, element.text_span, MARKUP_IN_TEXT)
                if is_list(shape) and not (element.text and is_null(element.text, shape))
                else element.text
            )
        if shape.fields and shape.types == _OBJECT and not element.text:  # Most that hold others.
            return self.record(element, shape, path)
        if is_mapping(shape):
            return self._mapping(element, shape, path)
        if is_list(shape) or (not shape.types and all(plural(camel(c.tag)) == camel(element.tag) for c in inside)):
            self.stray_text(element, path)
            # As in <Tags><Tag op="add">light</Tag></Tags>.
            if inside[0].op and all(with_own_op_as_field(child, shape.child(0)).op for child in inside):
                return self._operators(_by_operator(element, inside), shape, path)
            return self._members(inside, shape.child(0), path)
        if len(inside) == 1 and "string" in shape.types and fold(inside[0].tag) == "id" and not element.text:
            return inside[0].text
        if element.text and all(child.is_attribute for child in inside):
            return self._text_with_attributes(element, shape, path)
        return self.record(element, shape, path)

    def _marked(self, element: Element, shape: Shape, path: Steps) -> Any:
        is_empty = not element.text and not element.children
        if element.mark(NIL) and is_empty and (not shape.types or "null" in shape.types):
            return None
        element = replace(element, marks=self._kept_marks(element, shape, path))
        if not element.marks:
            return LEFT_OUT if is_empty else self._value(element, shape, path)
        if element.text and all(child.is_attribute for child in element.children):
            return self._text_with_attributes(element, shape, path)
        return self.record(element, shape, path)

    def _text_with_attributes(self, element: Element, shape: Shape, path: Steps) -> Any:
        if not is_value(shape):
            text = replace(element, tag=shape.shorthand or "Value", children=(), marks=())
            return self.record(replace(element, text="", children=[*element.children, text]), shape, path)
        self._attributes_left_out(element, element.children, path)
        return element.text

    def _attributes_left_out(self, element: Element, attributes: Iterable[Element], path: Steps) -> None:
        for attribute in attributes:
            message = f"<{element.tag}> holds one value, so its attribute {quote(attribute.tag)} is left out."
            place = attribute.place(self._source)
            self._parsed.findings.append(
                fault(codes.STRAY_TEXT, place, message, "Make it a field of its own.", path=path)
            )

    def _members(self, elements: Iterable[Element], shape: Shape, path: Steps) -> Seq:
        sequence = new_seq()
        for element in elements:
            value = self._value(element, shape, (*path, len(sequence)))
            if value is LEFT_OUT:
                continue
            only = element.child("id") if isinstance(value, str) and not element.text else None
            sequence.put(value, self._value_spot(only or element, value))
        return sequence

    def _mapping(self, element: Element, shape: Shape, path: Steps) -> Map:
        self.stray_text(element, path)
        mapping = new_map()
        for member in element.children:
            name = member.child("id")
            key = str(name.text) if name else lower_first(member.tag)
            key_at = value_span(self.spot(name)) if name else member.tag_span
            rest = [child for child in member.children if child is not name]
            values = [child for child in rest if fold(child.tag) == "value"]
            others = [child for child in rest if fold(child.tag) != "value"]
            if values and all(child.is_attribute and is_value(shape.child(key)) for child in others):
                self._attributes_left_out(member, others, (*path, key))
                self.stray_text(member, path)
                for mark in member.marks:
                    self._left_out(mark, member, path)
                group = [replace(value, op=value.op or member.op) for value in values] if member.op else values
            else:
                group = [member.with_children(rest)]
            value = self._field(group, shape.child(key), (*path, key))
            spot = make_spot(self._source, key_at, value_span(self._value_spot(group[0], value)))
            self._parsed.put(mapping, (*path, key), value, spot)
        return mapping

    def _operators(self, group: list[Element], shape: Shape, path: Steps) -> Any:
        operators = new_map()
        for element in group:
            name = element.operator
            if name not in XML_OPERATORS:
                hint = OPERATOR_SPELLER.hint(name, f"Use {listing(XML_OPERATORS)}.")
                message, place = f"{quote(str(element.op))} is not an operator.", element.place(self._source)
                self._parsed.findings.append(fault(codes.INVALID_OPERATOR, place, message, hint, path=path))
                continue
            inner = ANY_LIST if name in _LIST_OPERATORS and not shape.types else shape
            argument = self._argument(name, replace(element, op=None), inner, path)
            self._parsed.put(operators, (*path, f"${name}"), argument, self._value_spot(element, argument))
        return operators or LEFT_OUT

    def _argument(self, operator: str, element: Element, shape: Shape, path: Steps) -> Any:
        if operator == "delete":
            return element.text or "true"
        if operator in ("mod", "calc"):
            return element.text
        if operator == "each":
            is_wrapped = len(element.children) == 1 and fold(element.children[0].tag) in children(shape, element.tag)
            return self._value(element.children[0] if is_wrapped else element, shape.child(0), path)
        if operator != "edit":
            return self._value(element, shape, path)
        patches = new_map()
        for member in element.children:
            name = member.mark("match") or member.child("id")
            patch = member.with_children([child for child in member.children if child is not name])
            patch.marks = [mark for mark in member.marks if mark is not name]
            key = str(name.text) if name else ""
            self._parsed.put(patches, (*path, key), self._value(patch, shape.child(0), path), self.spot(name or member))
        return patches


def _can_hold(mark: Element, element: Element, shape: Shape) -> bool:
    if mark.tag == NIL:
        return False
    if not shape.types or mark.tag in shape.fields:
        return True
    # A further field in requirements would be one more thing that is required.
    is_open = bool(shape.fields) and not (shape.closed or shape.is_requirements or shape.xml_form == "requirements")
    return is_open and shape.types == {"object"} and (not element.text or bool(shape.shorthand))


def _wraps(element: Element, shape: Shape) -> bool:
    """Whether an element holds a list's members, rather than being one of them."""
    tags = {child.tag for child in element.children}
    return not tags or (len(tags) == 1 and shape.child(0).field_like(tags.pop()) is None)


def _by_operator(wrapper: Element, members: Sequence[Element]) -> list[Element]:
    groups: dict[str, list[Element]] = {}
    for member in members:
        groups.setdefault(member.operator, []).append(replace(member, op=None))
    return [group[0].wrapper(wrapper.tag, group, op) for op, group in groups.items()]
