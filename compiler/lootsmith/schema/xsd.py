"""Generates a kind's XSD from its JSON Schema. The XSD checks structure only, so every value in it is a string."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..base.names import singular, upper_first
from .kinds import Kind
from .shape import Shape
from .xml_layout import children

XML_OPERATORS = ("mod", "add", "remove", "replace", "delete", "each", "edit")


def generate_xsd(kind: Kind) -> str:
    schema = Element("xs:schema", {"xmlns:xs": "http://www.w3.org/2001/XMLSchema"})
    _document(schema, f"Generated from the JSON Schema of {kind.name}. Change that, not this.")
    many, one = upper_first(kind.name), upper_first(singular(kind.name))
    types = _Types(schema)
    if many != one:
        root = SubElement(SubElement(schema, "xs:element", name=many), "xs:complexType", mixed="true")
        SubElement(SubElement(root, "xs:sequence", minOccurs="0", maxOccurs="unbounded"), "xs:element", ref=one)
    entry = SubElement(schema, "xs:element", name=one)
    _document(entry, kind.shape.description)
    entry.set("type", types.name(kind.xml_shape, one))
    group = SubElement(schema, "xs:attributeGroup", name="attributes")
    operators = SubElement(SubElement(group, "xs:attribute", name="op"), "xs:simpleType")
    restriction = SubElement(operators, "xs:restriction", base="xs:string")
    for operator in XML_OPERATORS:
        SubElement(restriction, "xs:enumeration", value=operator)
    SubElement(group, "xs:anyAttribute", processContents="skip")
    indent(schema)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(schema, encoding="unicode")}\n'


class _Types:
    def __init__(self, schema: Element) -> None:
        self._schema = schema
        self._names: dict[object, str] = {}

    def name(self, shape: Shape, tag: str) -> str:
        """The name of the type of an element, which is added to the schema when first asked for."""
        inside = children(shape, tag)
        if not shape.types:
            return "xs:anyType"
        key = tuple(inside.values())
        if key not in self._names:
            name = tag if inside else "Text"
            while name in self._names.values():
                name += "_"
            self._names[key] = name
            definition = SubElement(self._schema, "xs:complexType", name=name, mixed="true")
            if inside:
                choice = SubElement(definition, "xs:choice", minOccurs="0", maxOccurs="unbounded")
                for child in inside.values():
                    element = SubElement(choice, "xs:element", name=child.tag, type=self.name(child.shape, child.tag))
                    options = ", ".join(map(str, child.shape.options))
                    _document(element, child.shape.description + (f" Choices: {options}." if options else ""))
            SubElement(definition, "xs:attributeGroup", ref="attributes")
        return self._names[key]


def _document(element: Element, text: str) -> None:
    if text:
        SubElement(SubElement(element, "xs:annotation"), "xs:documentation").text = text
