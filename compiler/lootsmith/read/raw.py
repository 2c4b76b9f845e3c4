"""The result of parsing a file: records whose scalars are still the text that was typed."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..base import codes
from ..base.findings import Finding, Note, at_key, fault
from ..base.model import Map, Name, Seq, Spot, Steps
from ..base.sheets import Sheet
from ..base.wording import quote

Route = tuple[str, ...]  # A path without its list positions.
LEFT_OUT = object()  # In place of a value that has been reported, or that is an empty wrapper.
LIST_MEMBER = "li"  # In existing XML, the name of any list's members.
TEXT_FIELD = "value"  # In existing data, the field for a value that has no name of its own.


class Repeated(Seq):
    """In existing data, the values of a name that is written several times in one place."""

    __slots__ = ()


class Document(NamedTuple):
    """A whole file of existing data, as one tree."""

    value: Map | Seq
    spot: Spot
    name: str | None  # Of an XML file's root element.


class Record(NamedTuple):
    key: str | None  # The id, where the format writes it outside the fields.
    value: Any
    spot: Spot


class Repeat(NamedTuple):
    """A field with no schema that is written more than once in one place."""

    path: Steps
    first: Spot
    second: Spot
    texts: tuple[str, ...]  # One for each time, and "" for a group of fields. None at all where it is plainly a list.


@dataclass
class ParsedFile:
    records: list[Record] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    document: Document | None = None  # In place of the records, where a format reads existing data its own way.
    kind: Name | None = None  # Set where the file itself says what kind it holds.
    # For a format with no list syntax: the fields with no schema that were written several times, and only once.
    # A field that repeats anywhere in a kind is a list, so a file that has it once is then parsed again.
    repeated: dict[Route, list[Repeat]] = field(default_factory=dict)
    single: Counter[Route] = field(default_factory=Counter)
    # For a table: the sheet that its records are in, and for a record's spot, the offsets of its rows after the first.
    sheet: Sheet | None = None
    further_rows: dict[Spot, list[int]] = field(default_factory=dict)

    def put(self, mapping: Map, path: Steps, value: Any, spot: Spot) -> None:
        """Set the member that ends a path, unless it is set already. Existing data keeps the last, as its game does."""
        key = str(path[-1])
        if key in mapping and spot[0].is_existing:
            self.findings.append(duplicate_key(path, spot, mapping.at[key], "last"))
            mapping.put(key, value, spot)
        elif key in mapping:
            self.findings.append(duplicate_key(path, spot, mapping.at[key]))
        else:
            mapping.put(key, value, spot)


def duplicate_key(path: Steps, spot: Spot, first: Spot, kept: str = "first") -> Finding:
    return fault(
        codes.DUPLICATE_KEY,
        at_key(spot),
        f"{quote(str(path[-1]))} is set twice here.",
        f"Delete one of the two. Until then, the {kept} counts.",
        path=path,
        notes=[Note(at_key(first), "It is first set here.")],
    )
