"""Tells a game's own `op` attribute, as in <Test op="gt">, from one of our operators."""

from dataclasses import replace

from ....base.suggest import Speller
from ....schema.shape import Shape
from ....schema.xsd import XML_OPERATORS
from .tree import Element

OPERATOR_SPELLER = Speller(XML_OPERATORS)
_COMMON_WORDS = ("and", "move")  # Near to an operator, but hardly a slip for it.
_GUESSES = ("set", "override", "append", "insert", "merge", "clear", "inc", "dec", "sub", "subtract", "mul", "multiply")


def with_own_op_as_field(element: Element, shape: Shape) -> Element:
    """The element, with its `op` among its marks if that is the game's own. `shape` is of the element's value."""
    if not element.op or not _is_own(element, shape):
        return element
    offset, length = element.offset, element.tag_length
    mark = Element("op", offset, length, length, (), element.op, offset, length)
    return replace(element, op=None, marks=[*element.marks, mark])


def _is_own(element: Element, shape: Shape) -> bool:
    name = element.operator
    if field := shape.fields.get("op"):
        return name not in XML_OPERATORS or element.op in field.options
    if shape.types:
        return False
    if name == "calc":  # Ours holds only a formula.
        return bool(element.children) or not element.text
    if name in XML_OPERATORS:
        return _would_lose_names(element)
    if name in _GUESSES:  # <Hp op="set">5</Hp> is likelier a guess at one of our operators.
        return any(child.is_attribute for child in element.children)
    return name in _COMMON_WORDS or OPERATOR_SPELLER.nearest(name) in (None, "calc")  # As is `call`.


def _would_lose_names(element: Element) -> bool:
    """As our operator, <Bonus op="add" stat="hp" value="3"/> would add the members `hp` and `3` to a list."""
    return element.operator in ("add", "remove") and sum(child.is_attribute for child in element.children) > 1
