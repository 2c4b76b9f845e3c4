"""Collects edits to a project's files, compiles the content as it would be with them, and saves them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...base.errors import UsageError
from ...base.findings import Finding, Place
from ...base.model import Entry, Map, Source
from ...base.sheets import Sheet
from ...checks.plugins.running import LoadedRule
from ...host.memo import Memo
from ...host.paths import shown_path
from ...pipeline import Progress, compile_content, no_progress
from ...project.compilation import Compilation
from ...read.formats import format_of
from .csv_editor import CsvEditor
from .editor import Edit, Editor, Field
from .ini_editor import IniEditor
from .json_editor import JsonEditor
from .saving import save_files
from .splicing import splice
from .toml_editor import TomlEditor
from .xml_editor import XmlEditor
from .yaml_editor import YamlEditor

_EDITORS: dict[str, type[Editor]] = {"INI": IniEditor, "JSON": JsonEditor, "XML": XmlEditor, "YAML": YamlEditor}
_NEEDS_NO_ESCAPE = re.compile(r"[\w-]+")


class Snapshot(NamedTuple):
    game: Compilation
    entries: list[Entry]  # Each as one file writes it, in the order of the layers and their files.


@dataclass
class _EditedFile:
    editor: Editor
    data: bytes
    edits: list[Edit] = field(default_factory=list)
    removals: list[Field] = field(default_factory=list)

    def edited(self) -> bytes:
        if not self.edits and not self.removals:  # Each was refused, and the file may not even be text.
            return self.data
        removed = self.editor.remove_fields(self.removals) if self.removals else []
        return splice(self.data, self.editor.source, [*self.edits, *removed])


class Draft:
    """Edits name places in the content as it was first compiled, however many have been made."""

    def __init__(
        self,
        folders: Sequence[Path],
        config: Path | None = None,
        progress: Progress = no_progress,
        rules: Sequence[LoadedRule] = (),
    ) -> None:
        self._folders, self._config, self._progress, self._rules = folders, config, progress, rules
        self._memo = Memo()
        self._edited: dict[Path, _EditedFile] = {}
        self._whole_files: dict[Path, bytes] = {}
        self.game, self.entries = self.compile()

    def replace_scalar(self, place: Place, old: str, new: str) -> None:
        """Replace the text or number `old`, which is written at a place."""
        file = self._file(place.source)
        file.edits += file.editor.replace_scalar((place.offset, place.offset + place.length), old, new)

    def replace_in_scalar(self, place: Place, old: str, spans: list[tuple[int, int]], word: str) -> None:
        """Put a word in place of some spans of the text `old`, which is written at a place."""
        file, span = self._file(place.source), (place.offset, place.offset + place.length)
        words = {old[start:end] for start, end in spans}
        edits = None
        if len(words) == 1 and old not in words and _NEEDS_NO_ESCAPE.fullmatch(word):
            edits = file.editor.replace_in_scalar(span, old, words.pop(), [start for start, _ in spans], word)
        file.edits += edits or file.editor.replace_scalar(span, old, replace_spans(old, spans, word))

    def replace_key(self, mapping: Map, old: str, new: str) -> None:
        """`mapping` is an entry's `fields`, or one inside them."""
        file = self._file(mapping.at[old][0])
        file.edits += file.editor.replace_key((mapping[old], mapping.at[old]), old, new)

    def replace_id(self, entry: Entry, new: str) -> None:
        file = self._file(entry.spot[0])
        id_keys = frozenset(["id", *(each.id_key for each in self.game.project.sources)])
        file.edits += file.editor.replace_id(entry, new, id_keys)

    def add_to_list(self, entry: Entry, name: str, member: str) -> None:
        """Append text to a list that is a field of the entry, and add the field if it is not there."""
        file = self._file(entry.spot[0])
        file.edits += file.editor.add_to_list(entry, name, member)

    def remove_field(self, mapping: Map, name: str) -> None:
        """`mapping` is an entry's `fields`, or one inside them. A comment beside the field stays."""
        self._file(mapping.at[name][0]).removals.append((mapping[name], mapping.at[name]))

    def put_file(self, path: Path, data: bytes) -> None:
        """Create or replace a whole file in a folder that exists."""
        self._whole_files[path.resolve()] = data

    def files(self) -> dict[Path, bytes]:
        """What each changed file would hold, by its real path."""
        edited = {path: data for path, file in self._edited.items() if (data := file.edited()) != file.data}
        return {**edited, **self._whole_files}

    def compile(self) -> Snapshot:
        """The content as it would be once saved."""
        entries: list[Entry] = []
        game = compile_content(
            self._folders,
            self._config,
            plugin_rules=self._rules,
            memo=self._memo,
            progress=self._progress,
            unsaved=self.files(),
            on_read=entries.extend,
        )
        return Snapshot(game, entries)

    def save(self) -> None:
        for path, file in self._edited.items():
            if _read(path) != file.data:
                raise UsageError(f"'{shown_path(path)}' has changed since it was read. Run the command again.")
        save_files(self.files())

    def _file(self, source: Source) -> _EditedFile:
        path = Path(source.path).resolve()
        if path not in self._edited:
            data = _read(path)
            self._edited[path] = _EditedFile(self._editor(source, data), data)
        return self._edited[path]

    def _editor(self, source: Source, data: bytes) -> Editor:
        path = Path(source.path)
        if isinstance(source, Sheet):
            return Editor(source) if source.is_in_workbook else CsvEditor(source, data)
        if path.resolve() in self.game.project.own_files:
            return TomlEditor(source)
        file_format = format_of(path)
        return _EDITORS.get(file_format.name if file_format else "", Editor)(source)


def replace_spans(text: str, spans: Iterable[tuple[int, int]], word: str) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + word + text[end:]
    return text


def new_findings(
    before: Compilation, after: Compilation, same_id: Callable[[Finding], str | None] = lambda finding: finding.id
) -> list[Finding]:
    """Those that an edit would add. `same_id` gives the id that an earlier finding's entry has afterwards.

    Places are not compared, since an edit moves them. It may reword a finding or hand it to another entry, as with
    one that is given once for the whole game, so it is enough that either the entry or the message is the same.
    """
    unmatched: defaultdict[object, list[Finding]] = defaultdict(list)
    for each in before.findings:
        unmatched[each.code, each.severity, each.kind, same_id(each)].append(each)
    moved = []
    for each in after.findings:
        if same := unmatched[each.code, each.severity, each.kind, each.id]:
            same.pop(next((at for at, old in enumerate(same) if old.message == each.message), 0))
        else:
            moved.append(each)
    gone = {(each.code, each.severity, each.message) for group in unmatched.values() for each in group}
    return [each for each in moved if (each.code, each.severity, each.message) not in gone]


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read '{shown_path(path)}': {error.strerror}.") from error
