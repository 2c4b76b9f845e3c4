"""Asks a built-in kind's XSD whether each element may stand where it does, and takes out those that may not.

The XSD sees outlines: one element inside its ancestors, in the XSD's own spelling. Each distinct outline is validated
once, so a file costs a look-up for each element, and a fault never hides another. Text is left out, since values are
judged after inheritance. So are repeats: XSD 1.0 cannot say that two operators may share a field but a value and an
operator may not, so they are a `duplicate-key`, as in every format. Which fields may repeat is written once, in
`repeats_as_list`, which the reader and the XSD generator both ask.
"""

from functools import lru_cache
from typing import Any

from ....base import codes
from ....base.findings import Finding, fault
from ....base.model import Source, Steps
from ....base.names import fold, singular, upper_first
from ....base.wording import listing
from ....schema.kinds import Kind
from ....schema.shape import Shape
from ....schema.xml_layout import Child, children, is_mapping, is_value
from ....schema.xsd import declared_children, generate_xsd
from .tree import Element

# How an outline spells an element or an attribute whose name the schema does not have at that place.
_OWN_ELEMENT, _OWN_ATTRIBUTE = '><own:Field xmlns:own="urn:lootsmith:own"/>', ' own="">'


class _Position:
    """A place in a file, such as Items/Item/Tags, with what the XSD has said about the things put there."""

    def __init__(self, xsd: Any, tag: str, shape: Shape, path: Steps = (), around: tuple[str, str] = ("", "")) -> None:
        self.tag, self.shape, self.path = tag, shape, path
        self.known = declared_children(shape, tag)
        self.allowed: dict[str, Child] = {}  # Those of `known` that have passed, by their tags as written.
        self.is_value = is_value(shape)
        self._xsd = xsd
        self._before, self._after = f"{around[0]}<{tag}", f"</{tag}>{around[1]}"
        self._verdicts: dict[str, bool] = {}
        self._inside: dict[str, _Position] = {}

    def allows(self, child: Element, found: Child | None) -> bool:
        spelling = self._spelling(child, found)
        if spelling not in self._verdicts:
            from lxml import etree

            self._verdicts[spelling] = self._xsd.validate(etree.fromstring(self._before + spelling + self._after))
        return self._verdicts[spelling]

    def _spelling(self, child: Element, found: Child | None) -> str:
        if found:
            return ">" if self.is_value else f"><{found.tag}/>"  # The <Id> of a value is its text.
        if child.is_attribute:
            return _OWN_ATTRIBUTE
        is_key = is_mapping(self.shape) and fold(child.tag) not in ("id", "value") and child.child("id") is None
        if is_key and self.known:  # <Weight>1</Weight> is short for a member with that <Id> and <Value>.
            return f"><{next(iter(self.known.values())).tag}/>"
        return _OWN_ELEMENT

    def inside(self, found: Child) -> "_Position":
        if found.tag not in self._inside:
            path, around = (*self.path, found.field) if found.field else self.path, (f"{self._before}>", self._after)
            self._inside[found.tag] = _Position(self._xsd, found.tag, found.shape, path, around)
        return self._inside[found.tag]


@lru_cache(64)
def _root(kind: Kind) -> _Position:
    from lxml import etree

    xsd = etree.XMLSchema(etree.fromstring(generate_xsd(kind).encode()))
    entries = Shape(types=frozenset({"array"}), members=kind.xml_shape, member_tag=upper_first(singular(kind.name)))
    return _Position(xsd, upper_first(kind.name), entries)


def check_entry_tag(entry: Element, root: Element, kind: Kind, source: Source) -> Finding | None:
    position = _root(kind)
    if position.allows(entry, position.known.get(fold(entry.tag))):
        return None
    wanted = position.shape.member_tag
    message = f"<{root.tag}> holds <{wanted}> elements, so <{entry.tag}> cannot be directly inside it."
    return fault(codes.XML_STRUCTURE, entry.place(source), message, f"Write each entry as <{wanted}> ... </{wanted}>.")


def check_structure(entry: Element, kind: Kind, source: Source) -> list[Finding]:
    root, findings = _root(kind), list[Finding]()
    _check(entry, root.inside(next(iter(root.known.values()))), source, findings)
    return findings


def _check(element: Element, position: _Position, source: Source, findings: list[Finding]) -> None:
    misplaced, emptied = [], []
    if element.op and element.operator == "each":  # That holds a patch for a member.
        return
    allowed = position.allowed
    for child in element.children:
        if (found := allowed.get(child.tag)) is None:
            found = position.known.get(fold(child.tag))
            if not position.allows(child, found):
                misplaced.append(child)
                continue
            if found:
                allowed[child.tag] = found
        if child.children and found and not position.is_value:
            _check(child, position.inside(found), source, findings)
            if not child.children and not child.text and is_value(found.shape):
                emptied.append(child)
    if misplaced:
        place = misplaced[0].place(source)
        findings.append(fault(codes.XML_STRUCTURE, place, *_explain(element, position, misplaced), path=position.path))
        if _is_free_text(position.shape) and not element.text:
            inner = misplaced[0]  # Keep the words of <Name><B>Axe</B></Name>, or the name would be called missing too.
            element.text, element.text_offset, element.text_length = inner.text, inner.text_offset, inner.text_length
    if misplaced or emptied:
        unwanted = {*misplaced, *emptied}
        element.children = [child for child in element.children if child not in unwanted]


def _is_free_text(shape: Shape) -> bool:
    return shape.types == {"string"} and not (shape.link or shape.options)


def _explain(parent: Element, position: _Position, misplaced: list[Element]) -> tuple[str, str]:
    names = listing(list(dict.fromkeys(f"<{child.tag}>" for child in misplaced))[:5], "and")
    if position.is_value:
        hint = "Write only the value between the tags. To show a < in a text, write &lt;."
        return f"<{parent.tag}> holds one value, so {names} cannot be inside it.", hint
    member = next(iter(position.known.values()), None)
    if member is None or member.field:
        return f"<{parent.tag}> cannot hold {names}.", "Rename it, or move it out."
    is_content = fold(misplaced[0].tag) in children(member.shape, member.tag)
    hint = f"Put <{member.tag}> ... </{member.tag}> around it." if is_content else "Rename it, or move it out."
    return f"<{parent.tag}> holds <{member.tag}> elements, so {names} cannot be directly inside it.", hint
