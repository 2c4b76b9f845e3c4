"""Finds the content files under a folder, and works out which kind each holds from its path."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..base import codes
from ..base.findings import Finding, Note, Place, at_value, fault
from ..base.model import Source
from ..host.paths import BUILD_RECORD, is_inside, printable, shown_path
from ..project.po_files import LOCALES
from ..project.settings import Project, RecordSource
from .existing.ids import kind_named
from .formats import Format, TableFormat, content_suffixes, format_of

_PO = "[!.]*.[pP][oO]"
KIND_IN_PATTERN = "{kind}"

_OTHER_WORKBOOKS = (".xls", ".xlsb", ".xlsm", ".ods", ".fods", ".numbers")
_SAVE_AS_XLSX = "This kind of workbook is not read. Open it, choose Save As, and pick Excel Workbook (.xlsx) or CSV."
_TABLES_ARE_OFF = "Spreadsheets are content only where lootsmith.toml has tables = true, above its first [section]."
_OTHER_DATA = {
    **dict.fromkeys(_OTHER_WORKBOOKS, _SAVE_AS_XLSX),
    **dict.fromkeys((".toml", ".json5", ".jsonl", ".ndjson", ".hjson", ".ron", ".cdb"), "This format is not read."),
}
_NOT_DATA = re.compile(r"~\$.*|(?:lootsmith|pyproject|cargo)\.toml", re.IGNORECASE)  # ~$ starts Excel's lock files.


class ContentFile(NamedTuple):
    path: Path
    name: str
    layer: int
    format: Format
    kind: str | None  # None where neither its place nor the project file says.
    convention: RecordSource | None
    is_alone: bool

    @property
    def is_existing(self) -> bool:
        return bool(self.convention and self.convention.records)

    def source(self) -> Source:
        hints = self.format.list_hint, self.format.text_hint, self.format.operator_hint
        return Source(shown_path(self.path), self.name, "", self.layer, *hints, is_existing=self.is_existing)


def find_files(project: Project, findings: list[Finding]) -> list[ContentFile]:
    """Every content file, in an order that is the same on every machine."""
    files = []
    unread: list[Note] = []
    for layer, given in enumerate(project.folders):
        home = given if given.is_dir() else given.parent
        paths = _walk(given, project, findings, unread) if given.is_dir() else [given]
        home_name = home.resolve().name
        named = sorted((printable(path.relative_to(home).as_posix()), path) for path in paths)
        readable = [(name, path, found) for name, path in named if (found := _format(name, project))]
        if off := _tables_that_are_off(readable, project):
            unread += [
                Note(Place(Source(shown_path(path), name), 0), _TABLES_ARE_OFF) for name, path in named if name in off
            ]
            readable = [each for each in readable if each[0] not in off]
        if not readable and not (layer and find_po_files(given, project)):
            place = Place(Source(shown_path(given), given.name), 0)
            hint = f"Lootsmith reads files that end in {', '.join(content_suffixes())}."
            hint = _SAVE_AS_XLSX if given.suffix.lower() in _OTHER_WORKBOOKS else hint
            findings.append(fault(codes.UNREADABLE_FILE, place, "There is no content here.", hint))
        for name, path, file_format in readable:
            convention = next((each for each in project.sources if matches(name, each.files)), None)
            if convention and convention.records:
                kind = convention.kind or _kind_by_pattern(name, convention.files, project)
            else:
                kind = (convention and convention.kind) or _kind_by_place(name, home_name, project)
            files.append(ContentFile(path, name, layer, file_format, kind, convention, len(readable) == 1))
    for each in project.sources:
        # One file may be checked alone, and then the others are meant not to match.
        if each.spot and project.folders[0].is_dir() and not any(matches(file.name, each.files) for file in files):
            message = "No content file matches this, so these settings apply to nothing."
            hint = "Check the folder and the file ending. The path starts inside the content folder."
            findings.append(fault(codes.GUESSED_KIND, at_value(each.spot), message, hint, path=("sources", "files")))
    if unread:
        findings.append(_unread_files(unread))
    return files


def find_po_files(home: Path, project: Project) -> list[Path]:
    """The PO files in a content folder's `locales`, whoever wrote them."""
    return _in_locales(home, project, _PO)


def find_misplaced_po_files(home: Path, project: Project) -> list[Path]:
    """Those in a folder below `locales`, where translation services put them, or with the ending that Notepad adds."""
    return _in_locales(home, project, f"[!.]*/**/{_PO}", f"{_PO}.[tT][xX][tT]")


def _in_locales(home: Path, project: Project, *globs: str) -> list[Path]:
    folders = [each for each in home.glob("*") if each.name.lower() == LOCALES and each.is_dir()]
    paths = sorted(path for folder in folders for glob in globs for path in folder.glob(glob))
    wanted = (path for path in paths if not matches(path.relative_to(home).as_posix(), project.ignore))
    return [path for path in wanted if path.is_file() and is_inside(path, home)]


def _format(name: str, project: Project) -> Format | None:
    return _given_format(name, project) or format_of(PurePosixPath(name))


def _given_format(name: str, project: Project) -> Format | None:
    if not any(each.format for each in project.sources):
        return None
    given = next((each.format for each in project.sources if matches(name, each.files)), "")
    return format_of(PurePosixPath(f"file.{given}")) if given else None


def _tables_that_are_off(readable: list[tuple[str, Path, Format]], project: Project) -> set[str]:
    """The tables of one layer that are not content: many projects keep spreadsheets beside what they compile."""
    tables = {name for name, _, file_format in readable if isinstance(file_format, TableFormat)}
    texts = [name for name, _, _ in readable if name not in tables]
    if project.tables or not tables or not texts:
        return set()
    # A pattern such as data/** that is there for text files does not name the spreadsheets among them.
    globs = [glob for each in project.sources for glob in each.files]
    naming = [glob for glob in globs if not any(matches(name, [glob]) for name in texts)]
    return {name for name in tables if not matches(name, naming)}


def _unread_files(unread: list[Note]) -> Finding:
    notes = sorted(unread, key=lambda note: note.place.file)
    first = notes[0].place
    examples = {note.message: note.place.source.name for note in reversed(notes)}
    hint = "".join(f"{name}: {reason} " for reason, name in sorted(examples.items())) + (
        f"Lootsmith reads files that end in {', '.join(content_suffixes())}. Convert or rename what is content, and "
        f"list the rest in lootsmith.toml, like ignore = [{json.dumps(first.source.name, ensure_ascii=False)}]."
    )
    message = "Some files in the content folder look like data, but are not read."
    return fault(codes.UNREAD_FILE, first, message, hint, notes=notes)


def _walk(home: Path, project: Project, findings: list[Finding], unread: list[Note]) -> Iterator[Path]:
    def skip(path: Path, reason: str) -> None:
        unread.append(Note(Place(Source(shown_path(path), printable(path.relative_to(home).as_posix())), 0), reason))

    def refuse(path: Path, message: str, hint: str = "") -> None:
        findings.append(fault(codes.UNREADABLE_FILE, Place(Source(shown_path(path), path.name), 0), message, hint))

    def unlisted(error: OSError) -> None:
        refuse(Path(error.filename), f"This folder cannot be opened: {error.strerror}.")

    others = {*project.own_files, *(path.resolve() for path in (project.site.templates, *project.folders) if path)}
    real_home = home.resolve()
    for top, folders, names in os.walk(home, onerror=unlisted):
        wanted, folder = [], Path(top)
        here = real_home / folder.relative_to(home)
        unsaved = {path.name: data for path, data in project.unsaved.items() if path.parent == here}
        names = [name for name in dict.fromkeys([*names, *unsaved]) if unsaved.get(name, b"") is not None]
        below = here.relative_to(real_home).as_posix()
        left_out = {path.name for path in others if path.parent == here}
        given = [name for name in names if _given_format(f"{below}/{name}".removeprefix("./"), project)]
        given += filter(_has_content_name, names)
        reasons = {name: why for name in set(names).difference(given) if (why := _why_data_is_unread(name, project))}
        for name in dict.fromkeys([*folders, *given, *reasons]):
            path, relative = folder / name, f"{below}/{name}".removeprefix("./")
            if name.startswith(".") or name in left_out or matches(relative, project.ignore):
                continue
            if name in reasons:
                skip(path, reasons[name])
            elif path.is_symlink() and not is_inside(path, home):
                refuse(path, "This link leads out of the content folder, so it is not read.", "Copy what it leads to.")
            elif path.is_file() or name in unsaved:
                if (file_format := format_of(path)) is None or file_format.is_content(path):
                    yield path
            elif not path.is_dir():
                refuse(path, "This is not an ordinary file, or is a link to nothing.", "Delete it.")
            elif (path / BUILD_RECORD).exists():
                continue
            elif path.is_symlink():
                skip(path, "A link to a folder is not followed.")
            else:
                wanted.append(name)
        folders[:] = wanted


def _has_content_name(name: str) -> bool:
    file_format = format_of(PurePosixPath(name))
    return file_format is not None and not file_format.ignores(name)


def _why_data_is_unread(name: str, project: Project) -> str | None:
    """None for a file that is read, and for one that is plainly no data, such as an image, a note or a backup."""
    path = PurePosixPath(name.lower())
    if format_of(path) or _NOT_DATA.fullmatch(name):
        return None
    if path.suffix in _OTHER_DATA:
        return _OTHER_DATA[path.suffix]
    if path.suffix == ".txt" and _has_content_name(path.stem):
        return "Its name ends in .txt, which Notepad adds and Windows hides."
    if path.suffix in ("", ".txt") and project.kind_names.find(path.stem):
        return "It is named for a kind, but its ending does not say what format it is in."
    near = next((each for each in content_suffixes() if _is_misspelt(path.suffix, each)), None)
    return near and f"Did you mean {near}?"


def _is_misspelt(suffix: str, known: str) -> bool:
    """Only swapped or missing letters and stray spaces count: .html and .ink are one letter from .xml and .ini."""
    typed = suffix.strip()
    lacks_a_letter = len(known) > 4 and any(typed == known[:at] + known[at + 1 :] for at in range(1, len(known)))
    return lacks_a_letter or sorted(typed) == sorted(known)


def _kind_by_place(name: str, home_name: str, project: Project) -> str | None:
    path = PurePosixPath(name)
    words = (*path.parts[:-1][:1], path.stem, home_name)
    return next(filter(None, map(project.kind_names.find, words)), None)


def _kind_by_pattern(name: str, globs: Iterable[str], project: Project) -> str | None:
    found = next(filter(None, (_match(name, glob) for glob in globs)))
    return kind_named(found[1], project) if found.lastindex else None


def _match(name: str, glob: str) -> re.Match[str] | None:
    """macOS may store é as an e and an accent."""
    return _pattern(unicodedata.normalize("NFC", glob)).fullmatch(unicodedata.normalize("NFC", name))


def matches(name: str, globs: Iterable[str]) -> bool:
    return any(_match(name, glob) for glob in globs)


@lru_cache(4096)
def _pattern(glob: str) -> re.Pattern[str]:
    """fnmatch lets * cross folders, and pathlib cannot match ** before Python 3.13."""
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", KIND_IN_PATTERN: "([^/]+?)"}
    wildcards |= {f"[{sign}]": re.escape(sign) for sign in "*?{\\"}
    glob = re.sub(r"(?<!\[)\\|\\(?!\])", "/", glob).removeprefix("./").rstrip("/")
    parts = re.findall(r"\*\*/?|\{kind\}|\[[*?{\\]\]|.", glob)
    return re.compile("".join(wildcards.get(part, re.escape(part)) for part in parts) + "(?:/.*)?", re.IGNORECASE)
