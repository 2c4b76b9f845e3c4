"""Generates a kind's XSD 1.0 from its JSON Schema: where elements go, which may repeat, and their values.

It describes a file as it is written, with parents and operators, so no field is required. XSD 1.0 cannot say "these in
any order, and anything else", so it allows a game's own elements only in another namespace.
"""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..base.names import lower_first, singular, upper_first
from .kinds import Kind
from .shape import Shape
from .xml_layout import Child, children, is_list, is_mapping, is_value, member_shape, repeats_as_list
from .xsd_values import TEXT_TYPE, ValueTypes, restriction

XML_OPERATORS = ("mod", "calc", "add", "remove", "replace", "delete", "each", "edit")
_LETTER = "A-Za-z_À-ÖØ-öø-ÿ\u0410-\u044f\u4e00-\u9fa5"  # Validators differ on which others a name may have.
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_NAME = re.compile(f"[{_LETTER}][{_LETTER}0-9.-]*")


def generate_xsd(kind: Kind) -> str:
    schema = Element("xs:schema", {"xmlns:xs": "http://www.w3.org/2001/XMLSchema"})
    _document(schema, f"Generated from the JSON Schema of {kind.name}. Change that, not this.")
    many, one = upper_first(kind.name), upper_first(singular(kind.name))
    types = _Types(schema)
    if many != one:
        root = SubElement(SubElement(schema, "xs:element", name=many), "xs:complexType")
        SubElement(SubElement(root, "xs:sequence", minOccurs="0", maxOccurs="unbounded"), "xs:element", ref=one)
    types.declare(schema, Child(one, None, kind.xml_shape), kind.shape.description)
    group = SubElement(schema, "xs:attributeGroup", name="operator")
    restriction(SubElement(group, "xs:attribute", name="op", default=""), TEXT_TYPE, enumeration=(*XML_OPERATORS, ""))
    SubElement(group, "xs:attribute", name="match", type=TEXT_TYPE)
    indent(schema)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(schema, encoding="unicode")}\n'


class _Types:
    def __init__(self, schema: Element) -> None:
        self._schema = schema
        self._values = ValueTypes(schema)
        self._names: dict[object, str] = {}

    def declare(self, parent: Element, child: Child, description: str) -> None:
        element = SubElement(parent, "xs:element", name=child.tag)
        _document(element, description)
        element.set("type", self._name(child.shape, child.tag))
        if "null" in child.shape.types:
            element.set("nillable", "true")
        self._limit_repeats(element, child)

    def _limit_repeats(self, element: Element, parent: Child) -> None:
        """Only xs:all can say "once, in any order", and in XSD 1.0 it lets nothing repeat, so keys say it here.

        Each field of a key must be one node at most. `op` has a default, so it serves where an element has no text.
        """
        fields = declared_children(parent.shape, parent.tag).values()
        limited = [each for each in fields if each.field and not each.is_bare and not repeats_as_list(each.shape)]
        if once := [each for each in limited if not is_list(each.shape)]:
            paths = [each.tag if self._text_type(each.shape, each.tag) else f"{each.tag}/@op" for each in once]
            self._add_key(element, f"{parent.tag}HasEachFieldOnce", ".", paths)
        for each in limited:
            if is_list(each.shape):
                self._add_key(element, f"{each.tag}HasEachOperatorOnce", each.tag, ["@op"])

    def _add_key(self, element: Element, name: str, selector: str, paths: list[str]) -> None:
        unique = SubElement(element, "xs:unique", name=self._values.free_name(name))
        SubElement(unique, "xs:selector", xpath=selector)
        for path in paths:
            SubElement(unique, "xs:field", xpath=path)

    def _text_type(self, shape: Shape, tag: str) -> str | None:
        """The simple type of an element that holds only text. One whose text may be in an <Id> has none."""
        name = self._values.name(shape, tag) if is_value(shape) else None
        return None if name == TEXT_TYPE and children(shape, tag) else name

    def _name(self, shape: Shape, tag: str) -> str:
        """The name of the type of an element, which is added to the schema when first asked for."""
        text_type, inside = self._text_type(shape, tag), _elements(shape, tag)
        if not text_type and not inside:
            return "xs:anyType"
        key = text_type or (tuple(inside), _takes_text(shape), _takes_others(shape))
        if key not in self._names:
            wanted = "Text" if text_type == TEXT_TYPE else f"{text_type}Element" if text_type else tag
            self._names[key] = name = self._values.free_name(wanted)
            definition = SubElement(self._schema, "xs:complexType", name=name)
            if text_type:
                definition = SubElement(SubElement(definition, "xs:simpleContent"), "xs:extension", base=text_type)
            else:
                self._add_content(definition, shape, inside)
            SubElement(definition, "xs:attributeGroup", ref="operator")
            others = "##other" if is_list(shape) and not _takes_others(shape) else "##any"
            SubElement(definition, "xs:anyAttribute", namespace=others, processContents="skip")
        return self._names[key]

    def _add_content(self, definition: Element, shape: Shape, inside: list[Child]) -> None:
        if _takes_text(shape):
            definition.set("mixed", "true")
        choice = SubElement(definition, "xs:choice", minOccurs="0", maxOccurs="unbounded")
        for child in inside:
            self.declare(choice, child, child.shape.description)
        if _takes_others(shape):
            SubElement(choice, "xs:any", namespace="##other", processContents="skip")
        attributes = {lower_first(child.tag): child for child in inside if is_value(child.shape)}
        for name, child in attributes.items():
            if name not in ("op", "match", "xmlns") and _NAME.fullmatch(name):
                SubElement(definition, "xs:attribute", name=name, type=self._values.name(child.shape, child.tag))


@lru_cache(4096)
def declared_children(shape: Shape, tag: str) -> dict[str, Child]:
    """As `children`, less any field of a project's, such as `2 hands`, whose name an XSD cannot give to an element."""
    return {key: child for key, child in children(shape, tag).items() if _NAME.fullmatch(child.tag)}


def _elements(shape: Shape, tag: str) -> list[Child]:
    found = declared_children(shape, tag)
    if is_list(shape) and not shape.member_tag:  # The element may itself be one member.
        found = declared_children(member_shape(shape), tag) | found
    return list(found.values())


def _takes_text(shape: Shape) -> bool:
    if is_list(shape):
        return _takes_text(shape.child(0))  # As in <Tags>a, b</Tags>.
    return shape.types != {"object"} or bool(shape.shorthand)


def _takes_others(shape: Shape) -> bool:
    """A record takes a game's own fields, and a project's own list or mapping takes members of any name."""
    return not shape.member_tag if is_list(shape) or is_mapping(shape) else not is_value(shape)


def _document(element: Element, text: str) -> None:
    if text:
        SubElement(SubElement(element, "xs:annotation"), "xs:documentation").text = _NOT_XML.sub(" ", text)
