"""Reads each content file into entries, with the parser of its format."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..base import codes
from ..base.findings import Finding, Place, Unreadable, at_key, at_value, fault
from ..base.model import Entry, Map, Source, make_spot, new_map
from ..base.sheets import Sheet
from ..base.wording import quote
from ..host.cache import Packed, Store, digest
from ..host.cores import parallel_map
from ..host.memo import Memo
from ..project.settings import Project, RecordSource
from ..schema.kinds import kind_name_fault
from .discovery import ContentFile
from .entries import make_entry
from .existing.entries import existing_entries
from .formats import Format, ReadContext
from .raw import ParsedFile, Record, Repeat, Route
from .repeats import is_rare, odd_repeats, repeated_by_slip
from .text import blame_foreign_line, read_bytes

_BYTES_FOR_MORE_CORES = 500_000
_LARGE_FILE_BYTES = 500_000


@dataclass(eq=False)
class FileContent:
    source: Source
    entries: list[Entry] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    kinds: dict[str, Place] = field(default_factory=dict)  # Each kind that it holds, and where that first shows.
    is_readable: bool = True
    characters: int = 0  # Of its text, or of all its cells.
    repeated: dict[Route, list[Repeat]] = field(default_factory=dict)  # As in `ParsedFile`.
    single: dict[Route, int] = field(default_factory=dict)


def read_files(
    files: list[ContentFile], project: Project, memo: Memo, store: Store, tick: Callable[[], None]
) -> list[FileContent]:
    """The memo and the store must be those of these settings."""
    contents = _read_all(dict.fromkeys(files, frozenset()), project, memo, store, tick)
    repeated: dict[str, Counter[Route]] = defaultdict(Counter)
    single: dict[str, Counter[Route]] = defaultdict(Counter)
    for content in contents.values():
        for kind in content.kinds if content.repeated or content.single else ():
            repeated[kind].update({route: len(repeats) for route, repeats in content.repeated.items()})
            single[kind].update(content.single)
    again = {file: lists for file, content in contents.items() if (lists := _lists(content, repeated, single))}
    contents |= _read_all(again, project, memo, store, lambda: None)
    for file, content in contents.items():
        find = repeated_by_slip if file.is_existing else odd_repeats
        if odd := [each for kind in content.kinds for each in find(content.repeated, repeated[kind], single[kind])]:
            contents[file] = replace(content, findings=content.findings + odd)  # The original is remembered.
    return [contents[file] for file in files]


def _lists(
    content: FileContent, repeated: dict[str, Counter[Route]], single: dict[str, Counter[Route]]
) -> frozenset[Route]:
    """The fields that a file has once, and that are lists in its kinds."""
    return frozenset(
        route
        for kind in content.kinds
        for route in content.single
        if repeated[kind][route]
        and not (content.source.is_existing and is_rare(repeated[kind][route], single[kind][route]))
    )


def _read_all(
    lists: dict[ContentFile, frozenset[Route]], project: Project, memo: Memo, store: Store, tick: Callable[[], None]
) -> dict[ContentFile, FileContent]:
    """`lists` has each file to read, and the places in it that other files have shown to be lists."""
    contents, keys, changed, sources = {}, {}, {}, {}
    stored_keys: dict[ContentFile, str] = {}
    for file in lists:
        sources[file] = source = file.source()
        try:
            data = read_bytes(file.path, source, project.unsaved)
        except Unreadable as error:
            contents[file] = FileContent(source, findings=[error.finding], is_readable=False)
            continue
        keys[file] = key = (file, hashlib.sha256(data).digest(), lists[file])
        if key in memo:
            continue
        stored_keys[file] = _stored_key(*key)
        if stored := store.get(stored_keys[file], FileContent):
            contents[file] = stored
            tick()
        else:
            changed[file] = data

    def read(file: ContentFile) -> Packed[FileContent]:
        return Packed(_read(file, changed[file], sources[file], project, lists[file]))

    sizes = sorted(map(len, changed.values()))
    is_big = sum(sizes[:-1]) > _BYTES_FOR_MORE_CORES  # One large file is quicker to read here than to be sent back.
    large_first = sorted(changed, key=lambda file: -(len(changed[file]) // _LARGE_FILE_BYTES))
    for file, packed in parallel_map(read, large_first, is_big):
        # Storing a large file's entries takes a while, and is of no use if that file is the one being edited.
        if is_big or len(changed[file]) < _LARGE_FILE_BYTES or store.mark(stored_keys[file]):
            store.put(stored_keys[file], packed)
        contents[file] = packed.value()
        tick()
    return contents | {file: memo.get(key, partial(contents.__getitem__, file)) for file, key in keys.items()}


def _stored_key(file: ContentFile, data_digest: bytes, lists: frozenset[Route]) -> str:
    """The file's format and convention follow from its name and the settings."""
    plain = (
        str(each) if isinstance(each, Path) else each for each in file if not isinstance(each, Format | RecordSource)
    )
    return digest(*plain, data_digest, sorted(lists))


def read_file(file: ContentFile, data: bytes, project: Project) -> FileContent:
    """Read one file by itself, from these bytes."""
    return _read(file, data, file.source(), project, frozenset())


def _read(file: ContentFile, data: bytes, source: Source, project: Project, lists: frozenset[Route]) -> FileContent:
    content = FileContent(source)
    try:
        parts = file.format.read(data, source, ReadContext(project, file.kind, file.convention, lists))
        is_alone = file.is_alone and not any(parsed.kind for parsed in parts)
        for parsed in parts:
            if file.is_existing:
                _add_existing(parsed, file, content, project)
            else:
                _add_records(parsed, file, is_alone, content, project)
    except Unreadable as error:
        findings = [blame_foreign_line(error.finding)]
        return FileContent(Source(source.path, source.name, source.text), findings=findings, is_readable=False)
    content.characters = sum(len((parsed.sheet or source).text) for parsed in parts)
    return content


def _add_existing(parsed: ParsedFile, file: ContentFile, content: FileContent, project: Project) -> None:
    content.repeated, content.single = parsed.repeated, dict(parsed.single)
    for entry in existing_entries(parsed, content.source, file, project, content.findings):
        content.kinds.setdefault(entry.kind, at_key(entry.spot))
        content.entries.append(entry)


def _add_records(parsed: ParsedFile, file: ContentFile, is_alone: bool, content: FileContent, project: Project) -> None:
    """Add the entries of a text file, or of one sheet."""
    has_mixed_kinds = file.convention and file.convention.kind_key
    file_kind = parsed.kind.text if parsed.kind else file.kind
    if parsed.kind and not has_mixed_kinds:
        _register_kind(parsed.kind.text, at_key(parsed.kind.spot), content)
    content.findings += parsed.findings
    content.repeated, content.single = parsed.repeated, dict(parsed.single)
    _join_lone_record(parsed, file.convention.id_key if file.convention else "id")
    first_entry, first_finding = len(content.entries), len(content.findings)
    parsed.records.reverse()
    while parsed.records:
        _add(parsed.records.pop(), file, file_kind, content, project)
    if sheet := parsed.sheet:
        content.findings[first_finding:] = [_at_heading(each, sheet) for each in content.findings[first_finding:]]
        for spot, offsets in parsed.further_rows.items():
            for offset in offsets:
                sheet.begin_entry(offset, *(sheet.owner(spot[1]) or ("", "")))
    if file_kind is None and not is_alone and not has_mixed_kinds and len(content.entries) > first_entry:
        what = "sheet" if parsed.sheet and parsed.sheet.number else "file"
        message = f"Nothing says what kind of entries this {what} holds, so they are read as items."
        hint = "Name the sheet for its kind" if what == "sheet" else "Move it into a folder named for its kind"
        hint += f", such as items{'/' * (what == 'file')}, or add [kinds.NAME] to lootsmith.toml."
        content.findings.append(fault(codes.GUESSED_KIND, at_key(content.entries[first_entry].spot), message, hint))


def _at_heading(finding: Finding, sheet: Sheet) -> Finding:
    """Move a finding about a field's name to the heading that has the name, where it is then reported once."""
    if finding.code != codes.UNKNOWN_FIELD.name:
        return finding
    heading = sheet.row(sheet.header_row)[finding.column - 1]
    if finding.path.rpartition(".")[2] not in heading:
        return finding
    return replace(finding, place=Place(sheet, sheet.offset(sheet.header_row, finding.column), len(heading)))


def _join_lone_record(parsed: ParsedFile, id_key: str) -> None:
    """Where a file holds one entry's fields, each was parsed as a record. Join them into one."""
    name = next(
        (each for each in parsed.records if each.key == id_key and each.value and isinstance(each.value, str)), None
    )
    if name:
        fields = new_map()
        for key, value, spot in parsed.records:
            if key is not None and key != "$schema":
                parsed.put(fields, (key,), value, spot)
        parsed.records = [each for each in parsed.records if each.key is None]
        parsed.records.append(Record(None, fields, make_spot(name.spot[0], (0, 0))))


def _add(record: Record, file: ContentFile, kind: str | None, content: FileContent, project: Project) -> None:
    if record.key == "$schema":  # Tells an editor where the schema is.
        return
    kind_spot, kind_key = None, file.convention and file.convention.kind_key
    if kind_key and record.value and isinstance(record.value, Map):
        fields = new_map(record.value)
        if not fields.get(kind_key) or not isinstance(fields[kind_key], str):
            message = f"This record has no {quote(kind_key)} to give its kind, so it is left out."
            place, hint = at_key(record.spot), "Add it, as one word."
            content.findings.append(fault(codes.MISSING_FIELD, place, message, hint, path=(kind_key,)))
            return
        written, kind_spot = fields.take(kind_key)
        kind, record = str(written), Record(record.key, fields, record.spot)
    if entry := make_entry(record, project.kind(kind or "items"), content.findings, file.convention):
        if entry.kind not in content.kinds:
            _register_kind(entry.kind, at_value(kind_spot) if kind_spot else at_key(record.spot), content)
        content.entries.append(entry)


def _register_kind(kind: str, place: Place, content: FileContent) -> None:
    if kind not in content.kinds:
        if reason := kind_name_fault(kind):
            raise Unreadable(codes.INVALID_KIND, place, reason, "Choose another name for the kind.")
        content.kinds[kind] = place
