"""Judges a file by a game's own XSD, leaving out the mistakes that Lootsmith reports itself."""

from itertools import pairwise
from typing import Any

from ....base import codes
from ....base.findings import Finding, Place, Unreadable, fault
from ....base.model import Source
from ....base.names import fold
from ....schema.own_xsd import OwnXsd
from ....schema.own_xsd.fault import XsdFault, local_name
from ....schema.shape import ANY, Shape
from ....schema.xml_layout import children
from .as_saved import SavedXml


def check_with_own_xsd(
    source: Source, xsd: OwnXsd, earlier: list[Finding], entry_shape: Shape, is_lone: bool
) -> list[Finding]:
    """`earlier` has the findings of reading. `is_lone` says that the outermost element is itself the one entry."""
    try:
        saved = SavedXml(source)
    except Unreadable as error:
        found = error.finding
        return [fault(codes.OWN_XSD, found.place, found.message, found.hint)]
    reported = {each.place.start for each in earlier if each.severity == "error"}

    def finding(each: XsdFault) -> Finding:
        place = saved.place(each.element, each.attribute)
        follows = saved.value_place(each.element, each.attribute) if each.is_in_value else None
        if each.lacks:
            follows = _missing_field_place(saved, *each.lacks, entry_shape, is_lone)
        return fault(codes.OWN_XSD, place, each.message, each.hint, path=each.path, follows=follows)

    return [each for each in map(finding, xsd.faults(saved.root)) if each.place.start not in reported]


def _missing_field_place(saved: SavedXml, element: Any, name: str, shape: Shape, is_lone: bool) -> Place | None:
    """Where Lootsmith reports that an element lacks this field, unless it is inherited. None if it is not required."""
    from_entry = [*reversed(list(element.iterancestors())), element][0 if is_lone else 1 :]
    for outer, inner in pairwise(from_entry):
        found = children(shape, local_name(outer.tag)).get(fold(local_name(inner.tag)))
        shape = found.shape if found else ANY
    is_entry, field = len(from_entry) == 1, shape.field_like(local_name(name))
    if not from_entry or not (field in shape.required or (is_entry and field == "id")):
        return None
    ids = [(element, each) for each in element.attrib if fold(each) == "id"]
    ids += [(each, None) for each in element if fold(local_name(each.tag)) == "id"]
    return saved.value_place(*ids[0]) if is_entry and ids else saved.place(element)
