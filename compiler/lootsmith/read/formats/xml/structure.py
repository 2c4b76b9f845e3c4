"""Checks an entry's elements against its kind's XSD, and takes out the ones that stand where they cannot.

The XSD sees an outline of the entry: no text, tags in their usual capitals, and a game's own fields set aside, since
XSD 1.0 cannot say "these in any order, and anything else". lxml passes or fails the outline and xmlschema, which is
far slower but does not stop at the first fault, explains it. Most entries share their outline with others.
"""

from functools import cache, lru_cache
from typing import Any

from ....base import codes
from ....base.findings import Finding, fault
from ....base.model import Source, Steps
from ....base.names import fold, singular, upper_first
from ....base.wording import listing
from ....schema.kinds import builtin_kinds
from ....schema.shape import Shape
from ....schema.xml_layout import children, is_list, is_mapping, is_value
from ....schema.xsd import generate_xsd
from .tree import Element

_UNKNOWN_TAG = "UnknownElement"  # Stands in the outline for an unknown tag, whose own name may not be a legal one.


def check_structure(entry: Element, kind: str, source: Source) -> list[Finding]:
    outline = _Outline()
    outline.add(entry, upper_first(singular(kind)), builtin_kinds()[kind].xml_shape, ())
    findings = []
    for index in _faulty_elements(kind, "".join(outline.parts)):
        parent, tag, shape, path, misplaced = outline.elements[index]
        message, hint = _explain(parent, tag, shape, misplaced)
        findings.append(fault(codes.XML_STRUCTURE, misplaced[0].place(source), message, hint, path=path))
        unwanted = set(misplaced)
        parent.children = [child for child in parent.children if child not in unwanted]
    return findings


class _Outline:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.elements: list[tuple[Element, str, Shape, Steps, list[Element]]] = []  # With the misplaced children.

    def add(self, element: Element, tag: str, shape: Shape, path: Steps) -> None:
        misplaced: list[Element] = []
        self.elements.append((element, tag, shape, path, misplaced))
        self.parts.append(f"<{tag}>")
        known = children(shape, tag)
        for child in element.children if element.op != "each" else ():
            found = known.get(fold(child.tag))
            if found and child.children:  # An element with only text in it has no structure to check.
                self.add(child, found.tag, found.shape, (*path, found.field) if found.field else path)
            elif not found and not _is_custom_field(child, shape):
                misplaced.append(child)
        self.parts.append(f"<{_UNKNOWN_TAG}/></{tag}>" if misplaced else f"</{tag}>")


def _is_custom_field(child: Element, parent: Shape) -> bool:
    if child.is_attribute and not is_list(parent):
        return True
    if is_mapping(parent):  # As in <Attributes><Strength>10</Strength></Attributes>.
        return fold(child.tag) not in ("id", "value") and child.child("id") is None
    return not (is_list(parent) or is_value(parent))


@lru_cache(4096)
def _faulty_elements(kind: str, outline: str) -> tuple[int, ...]:
    """The positions, in document order, of the elements whose children the XSD rejects."""
    from lxml import etree

    root = etree.fromstring(outline)
    if _fast_validator(kind).validate(root):
        return ()
    order = {element: index for index, element in enumerate(e for e in root.iter() if e.tag != _UNKNOWN_TAG)}
    errors = _detailed_validator(kind).iter_errors(root)
    return tuple(sorted({order[error.elem] for error in errors if error.elem in order}))


@cache
def _fast_validator(kind: str) -> Any:
    from lxml import etree

    return etree.XMLSchema(etree.fromstring(generate_xsd(builtin_kinds()[kind]).encode()))


@cache
def _detailed_validator(kind: str) -> Any:
    import xmlschema

    return xmlschema.XMLSchema(generate_xsd(builtin_kinds()[kind]))


def _explain(parent: Element, tag: str, shape: Shape, misplaced: list[Element]) -> tuple[str, str]:
    names = listing(list(dict.fromkeys(f"<{child.tag}>" for child in misplaced))[:5], "and")
    if is_value(shape):
        hint = "Write only the value between the tags. To show a < in a text, write &lt;."
        return f"<{parent.tag}> holds one value, so {names} cannot be inside it.", hint
    member = next(iter(children(shape, tag).values()))
    is_content = fold(misplaced[0].tag) in children(member.shape, member.tag)
    hint = f"Put <{member.tag}> ... </{member.tag}> around it." if is_content else "Rename it, or move it out."
    return f"<{parent.tag}> holds <{member.tag}> elements, so {names} cannot be directly inside it.", hint
