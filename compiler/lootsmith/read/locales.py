"""Finds and reads the translations in each content folder's `locales`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..base import codes
from ..base.findings import Finding, Note, Place, Unreadable, fault
from ..base.languages import TAG_HINT, english_name, language_tag, usual_plural_forms
from ..base.model import Source
from ..base.wording import count, quote
from ..host.memo import Memo
from ..host.paths import printable, shown_path
from ..project.po_files import LOCALES, MARK, RUNTIME, SITE, Message, PoFile, plural_rule
from ..project.settings import Project
from .discovery import find_misplaced_po_files, find_po_files
from .po import parse_po
from .text import decode, read_bytes

_MARKED = re.compile(rf'(?i)(?:"|\\n|#[ \t]*){MARK}:')
# What only `translate` writes: its note on a text, or a message under each of its own contexts.
_SIGNS = ((r"#\. The \S+ of \w+/",), (rf'msgctxt\s+"{SITE}"', rf'msgctxt\s+"{RUNTIME}"'))
_OR_IGNORE = "If it is not for Lootsmith, list it under ignore in lootsmith.toml."


def read_translations(project: Project, memo: Memo, findings: list[Finding]) -> list[PoFile]:
    """Lootsmith's PO files, in the order of their layers. One with an error has no messages."""
    files: dict[tuple[int, str], PoFile] = {}
    for layer, home in enumerate(project.folders):
        for path in find_po_files(home, project):
            source = _source(path, home, layer)
            try:
                data = read_bytes(path, source, project.unsaved)
            except Unreadable as error:
                findings.append(error.finding)
                continue
            file, faults = memo.get((path, layer, data), partial(_read, path, source, data))
            findings += faults
            if file and (first := files.setdefault((layer, file.language), file)) is not file:
                message, notes = f"There are two files for {english_name(file.language)}.", [_other(first.source)]
                findings.append(fault(codes.UNREADABLE_FILE, Place(source, 0), message, "Delete one.", notes=notes))
        findings += _misplaced(home, layer, project)
    return list(files.values())


def _misplaced(home: Path, layer: int, project: Project) -> Iterator[Finding]:
    for path in find_misplaced_po_files(home, project):
        source = _source(path, home, layer)
        with suppress(Unreadable):  # Then nothing says that it is ours.
            text = _roughly_decoded(read_bytes(path, source, project.unsaved))
            if _MARKED.search(text) or _has_our_messages(text):
                message = "This translation is not read, because of its folder or the end of its name."
                hint = f"Put it straight in {LOCALES}, named after its language, like {LOCALES}/de.po. {_OR_IGNORE}"
                yield fault(codes.UNREAD_FILE, Place(source, 0), message, hint)


def _source(path: Path, home: Path, layer: int) -> Source:
    return Source(shown_path(path), printable(path.relative_to(home).as_posix()), layer=layer)


def _roughly_decoded(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def _has_our_messages(text: str) -> bool:
    return any(all(re.search(sign, text) for sign in signs) for signs in _SIGNS)


def _other(source: Source) -> Note:
    return Note(Place(source, 0), "The other is here.")


def _read(path: Path, source: Source, data: bytes) -> tuple[PoFile | None, list[Finding]]:
    text = _roughly_decoded(data)
    if not _MARKED.search(text):
        if not _has_our_messages(text):
            return None, []  # The game's own.
        message = f"This translation has lost its {MARK} header, so it is not read."
        hint = f"Put the line '# {MARK}: 1' at the top of the file. {_OR_IGNORE}"
        return None, [fault(codes.UNREAD_FILE, Place(source, 0), message, hint)]
    language = language_tag(path.stem)
    if language is None:
        message = f"{quote(printable(path.stem))} is not a language, so this translation is not read."
        hint = f"Delete the file if it is a spare copy, or rename it. {TAG_HINT}"
        return None, [fault(codes.UNREAD_FILE, Place(source, 0), message, hint)]
    try:
        decode(data, source)
        messages = parse_po(source)
        header = _header(messages, source)
    except Unreadable as error:
        return PoFile(path, source, language), [error.finding]
    file = PoFile(path, source, language, header, tuple(each for each in messages if each is not header))
    faults = [*_repeats(messages), *_plural_faults(file)]
    return PoFile(path, source, language) if faults else file, faults


def _header(messages: list[Message], source: Source) -> Message:
    header = next((each for each in messages if each.key == (None, "") and not each.is_obsolete), None)
    if header is None:
        hint = 'It is the first message, with msgid "". Take it back from an earlier copy of the file.'
        raise Unreadable(codes.SYNTAX, Place(source, 0), "This PO file has lost its header.", hint)
    return header


def _repeats(messages: list[Message]) -> Iterator[Finding]:
    seen: dict[tuple[str | None, str], Message] = {}
    for each in messages:
        if not each.is_obsolete and (first := seen.setdefault(each.key, each)) is not each:
            hint = "Delete one. To translate the text differently for one entry, put that entry's id in the msgctxt."
            notes = [Note(first.places[0], "The first is here.")]
            yield fault(codes.DUPLICATE_KEY, each.places[0], "This message is in the file twice.", hint, notes=notes)


def _plural_faults(file: PoFile) -> Iterator[Finding]:
    try:
        forms, _ = plural_rule(file.plural_forms)
    except ValueError:
        place = Place(file.source, max(0, file.source.text.find("Plural-Forms:")), len("Plural-Forms"))
        hint = f"The usual one is: {usual_plural_forms(file.language)}"
        yield fault(codes.SYNTAX, place, "This is not a rule for plural forms.", hint)
        return
    for each in file.messages:
        if each.plural and any(each.texts) and len(each.texts) != forms and not (each.is_obsolete or each.is_fuzzy):
            message = f"This has {count(len(each.texts), 'plural form')}, where the file's header asks for {forms}."
            yield fault(codes.SYNTAX, each.places[1], message, f"Write msgstr[0] to msgstr[{forms - 1}].")
