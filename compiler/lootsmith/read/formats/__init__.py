"""The content file formats. Each module or folder here defines `FORMAT`, and is found by being here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple

from ...base.model import Source
from ...host.packages import modules
from ...project.settings import Project, RecordSource
from ..raw import ParsedFile, Route
from ..text import decode


class ReadContext(NamedTuple):
    """What is known about a file before it is parsed."""

    project: Project
    kind: str | None  # None where neither its path nor the project file says.
    convention: RecordSource | None  # The [[sources]] table that matches it.
    list_routes: frozenset[Route]  # Fields that other files of its kind have shown to be lists.


@dataclass(frozen=True, eq=False)
class Format:
    """All that the rest of the program knows about a file format."""

    name: str  # As messages show it.
    suffixes: tuple[str, ...]  # In lower case, with the dot.
    parse: Callable[[Source, ReadContext], ParsedFile]  # Raises `Unreadable` for a syntax error.
    list_hint: str = ""  # How to write a list, for an author who wrote a group of fields in its place.
    entry_hint: str = ""  # How to write an entry, for an author who wrote a value in its place.
    text_hint: str = Source.text_hint
    operator_hint: str = Source.operator_hint
    has_dotted_names: bool = False  # Whether `a.b` names the field `b` inside `a`.
    decode: Callable[[bytes, Source], None] = decode  # Fills in the source's text.
    ignored_names: tuple[str, ...] = ()  # Globs, in lower case, for files that have a suffix but are not content.
    is_content: Callable[[Path], bool] = lambda _path: True  # The same, where only a look inside can tell.

    def ignores(self, file_name: str) -> bool:
        return any(fnmatchcase(file_name.lower(), glob) for glob in self.ignored_names)

    def read(self, data: bytes, source: Source, context: ReadContext) -> list[ParsedFile]:
        """A text file's records, or those of each sheet of a table."""
        self.decode(data, source)
        return [self.parse(source, context)]


def _has_no_text(_source: Source, _context: ReadContext) -> ParsedFile:
    raise TypeError("A table is parsed from its bytes, with `read`.")


@dataclass(frozen=True, eq=False)
class TableFormat(Format):
    """A format whose files are grids of cells. Projects keep those beside their content, so not all are content."""

    parse: Callable[[Source, ReadContext], ParsedFile] = _has_no_text
    has_dotted_names: bool = True
    ignored_names: tuple[str, ...] = ("~$*",)  # Excel's lock files.
    read_tables: Callable[[bytes, Source, ReadContext], list[ParsedFile]] = field(kw_only=True)

    def read(self, data: bytes, source: Source, context: ReadContext) -> list[ParsedFile]:
        return self.read_tables(data, source, context)


@cache
def all_formats() -> tuple[Format, ...]:
    return tuple(module.FORMAT for module in modules(__name__))


def content_suffixes() -> list[str]:
    return [suffix for each in all_formats() for suffix in each.suffixes]


def format_of(path: PurePath) -> Format | None:
    return _format_with(path.suffix.lower())


@cache
def _format_with(suffix: str) -> Format | None:
    return next((each for each in all_formats() if suffix in each.suffixes), None)
