"""A finding: one mistake in the content, with its place, a message and a hint. Printing it is `report`'s job."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from .codes import Code
from .model import Source, Spot, Steps
from .sheets import Sheet


class Place(NamedTuple):
    """A span of a file. With no length it is a point, as for a mistake that concerns the whole file."""

    source: Source
    offset: int
    length: int = 0

    @property
    def start(self) -> tuple[Source, int]:
        return self.source, self.offset

    @property
    def file(self) -> str:
        return self.source.path

    @property
    def line(self) -> int:
        return self.source.position(self.offset)[0]

    @property
    def column(self) -> int:
        return self.source.position(self.offset)[1]

    @property
    def end_line(self) -> int:
        return self.source.position(self.offset + self.length)[0]

    @property
    def end_column(self) -> int:
        """The column after the last character, as in SARIF."""
        return self.source.end_position(self.offset + self.length)[1]

    @property
    def sheet(self) -> str | None:
        return self.source.name_of_sheet if isinstance(self.source, Sheet) else None

    @property
    def cell(self) -> str | None:
        return self.source.cell(self.offset) if isinstance(self.source, Sheet) else None

    @property
    def label(self) -> str:
        """Its line, or in a table its cell."""
        return self.source.label(self.offset)

    def to_json(self) -> dict[str, Any]:
        line, column = self.source.position(self.offset)
        end_line, end_column = self.source.end_position(self.offset + self.length)
        span = {"file": self.file, "line": line, "column": column, "endLine": end_line, "endColumn": end_column}
        return span | {"sheet": self.sheet, "cell": self.cell} if self.cell else span


def at_key(spot: Spot) -> Place:
    return Place(spot[0], spot[1], spot[3])


def at_value(spot: Spot) -> Place:
    return Place(spot[0], spot[2], spot[4])


def at_key_and_value(spot: Spot) -> Place:
    return Place(spot[0], spot[1], max(spot[3], spot[2] + spot[4] - spot[1]))


class Note(NamedTuple):
    """Another place that helps to explain a finding."""

    place: Place
    message: str


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    severity: str
    place: Place
    message: str
    hint: str
    path: str
    notes: tuple[Note, ...]
    kind: str | None
    id: str | None
    follows: Place | None  # A finding at that place explains this one, which is then not shown.

    @property
    def file(self) -> str:
        return self.place.file

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def column(self) -> int:
        return self.place.column

    @property
    def end_line(self) -> int:
        return self.place.end_line

    @property
    def end_column(self) -> int:
        return self.place.end_column

    @property
    def sheet(self) -> str | None:
        return self.place.sheet

    @property
    def cell(self) -> str | None:
        return self.place.cell

    @property
    def hides_content(self) -> bool:
        """Whether a whole file went unread, or the run was cut short, so that entries or findings may be missing."""
        return self.code in ("syntax", "unreadable-file", "limit", "plugin-failed")

    @property
    def related(self) -> list[dict[str, Any]]:
        return [{"message": message, **place.to_json()} for place, message in self.notes]

    def to_json(self) -> dict[str, Any]:
        what = {"code": self.code, "severity": self.severity, "message": self.message}
        details = {"kind": self.kind, "id": self.id, "path": self.path, "hint": self.hint, "related": self.related}
        return what | self.place.to_json() | details


def fault(
    code: Code,
    place: Place,
    message: str,
    hint: str = "",
    *,
    path: Steps = (),
    notes: Iterable[Note] = (),
    entry: tuple[str, str] | None = None,
    severity: str | None = None,
    follows: Place | None = None,
) -> Finding:
    """Make a finding.

    Leave the entry's id out of the message: findings with one message are grouped, and the same message at the same
    place (a parent's, seen from each child) is kept once. It is attributed to the entry written at the place, unless
    `entry` gives another kind and id.
    """
    kind, entry_id = entry or (None, None)
    dotted = ".".join(map(str, path))
    return Finding(
        code.name, severity or code.severity, place, message, hint, dotted, tuple(notes), kind, entry_id, follows
    )


class Unreadable(Exception):
    """Raised inside a stage that cannot go on with a file."""

    def __init__(self, code: Code, place: Place, message: str, hint: str = "", notes: Iterable[Note] = ()) -> None:
        super().__init__(message)
        self.finding = fault(code, place, message, hint, notes=notes)
