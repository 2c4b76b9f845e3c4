"""Compiles content folders by running the stages in order: read, link, flatten, check."""

import gc
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

from .base import codes, limits
from .base.findings import Finding, Note, Unreadable, at_key, fault
from .base.model import Entry
from .base.progress import Progress as Progress
from .base.progress import no_progress as no_progress
from .base.wording import quote
from .checks.declared_references import link_declared_references
from .checks.entry import check_entry
from .checks.finalize import finalize
from .checks.plugins.running import LoadedRule, run_rules
from .checks.rules import check_game, known_codes
from .host.cache import NO_CACHE, Cache, Store
from .host.memo import Memo, NoMemo
from .host.paths import working_folder
from .link.definitions import Defined, define
from .link.flatten import Flat, Lineage, flatten
from .link.graph import parents_first, unknown_parents
from .link.patches import patched_kinds
from .link.variants import Budget
from .project.compilation import Compilation, Compiled
from .project.settings import Project, Unsaved
from .read.discovery import find_files
from .read.files import FileContent, read_files
from .read.locales import read_translations
from .read.project_file import read_settings
from .read.unused_xsds import unused_xsds

_WORD = re.compile(r"[@\w-]+")


@contextmanager
def collector_paused() -> Iterator[None]:
    """The compiler makes millions of objects and no cycles, so collecting would only walk them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def compile_content(
    folders: Sequence[Path],
    config: Path | None = None,
    *,
    plugin_rules: Sequence[LoadedRule] = (),
    memo: Memo | None = None,
    cache: Cache = NO_CACHE,
    progress: Progress = no_progress,
    unsaved: Unsaved | None = None,
    on_read: Callable[[list[Entry]], None] = lambda _entries: None,
) -> Compilation:
    """Later folders patch earlier ones. Pass the same `memo` again to redo only what has changed.

    `on_read` is given each file's entries as they are written, which the compiled game does not keep.
    """
    memo = memo or NoMemo()
    with collector_paused():
        plugin_codes = {each.rule.code.name: each.rule.code for each in plugin_rules}
        settings = read_settings(tuple(folders), config, {**known_codes(), **plugin_codes}, unsaved)
        if settings.findings:
            return _stopped(settings.project, settings.findings + settings.warnings)
        # Everything remembered was worked out under these settings, so other settings get a memo of their own.
        fresh = settings.project
        project, inner = memo.get(
            (fresh.folders, config, tuple(plugin_codes), *settings.texts), lambda: (fresh, type(memo)())
        )
        memo.end_run()
        project.unsaved = fresh.unsaved  # Not a setting: what is remembered of a file goes by its bytes.
        with cache.store("files", working_folder(), folders, config, *settings.texts) as store:
            run = _Run(project, inner, store, progress)
            run.findings += settings.warnings
            try:
                game = run.compile(plugin_rules, on_read)
            except Unreadable as error:
                return _stopped(project, [*run.findings, error.finding])
        inner.end_run()
        return game


def _stopped(project: Project, findings: list[Finding]) -> Compilation:
    return Compilation(project, {}, {}, finalize(findings, project, is_whole=False), is_whole=False, stopped=True)


def _is_cut_short(findings: list[Finding]) -> bool:
    return any(finding.hides_content for finding in findings)


class _Run:
    def __init__(self, project: Project, memo: Memo, store: Store, progress: Progress) -> None:
        self.findings: list[Finding] = []
        self._project = project
        self._memo = memo
        self._store = store
        self._progress = progress
        self._values_left = limits.GAME_VALUES

    def compile(self, plugin_rules: Sequence[LoadedRule], on_read: Callable[[list[Entry]], None]) -> Compilation:
        game = Compilation(self._project, {}, {}, [], is_whole=True)
        self._check(self._link(self._read(game, on_read), game), game)
        self.findings += link_declared_references(game)
        game.translations = read_translations(self._project, self._memo, self.findings)
        self.findings += check_game(game)
        if plugin_rules and not _is_cut_short(self.findings):  # A rule cannot tell that entries are missing.
            has_errors = any(finding.severity == "error" for finding in self.findings)
            self.findings += run_rules(plugin_rules, game, has_errors)
        game.findings = finalize(self.findings, self._project, game.is_whole and not _is_cut_short(self.findings))
        return game

    def _read(self, game: Compilation, on_read: Callable[[list[Entry]], None]) -> list[FileContent]:
        files = find_files(self._project, self.findings)
        all_found = not any(finding.severity == "error" for finding in self.findings)
        contents = read_files(files, self._project, self._memo, self._store, self._progress("Reading", len(files)))
        for content in contents:
            self.findings += content.findings
            on_read(content.entries)
        self.findings += unused_xsds(self._project, files, contents)
        self._values_left += limits.GAME_VALUES_PER_CHARACTER * sum(each.characters for each in contents)
        unread = {word for each in contents if not each.is_readable for word in _WORD.findall(each.source.text)}
        is_unseen = any(not each.is_readable and not each.source.text for each in contents)  # As a damaged workbook is.

        def may_exist(entry_id: str) -> bool:
            return is_unseen or (bool(unread) and unread.issuperset(_WORD.findall(entry_id)))

        game.may_exist = may_exist
        game.is_whole = all_found and all(content.is_readable for content in contents)
        game.entry_files = [file.path for file, content in zip(files, contents, strict=True) if content.entries]
        game.sources = list(dict.fromkeys(entry.spot[0] for content in contents for entry in content.entries))
        return contents

    def _link(self, contents: list[FileContent], game: Compilation) -> dict[str, deque[Flat]]:
        budget = Budget()
        defined = {kind: define(kind, entries, budget, self.findings) for kind, entries in self._by_kind(contents)}
        ids = {kind: each.by_id for kind, each in defined.items()}
        flats: dict[str, list[Flat]] = {kind: [] for kind in defined}
        for kind in sorted(defined, key=lambda kind: bool(patched_kinds(self._project.kind(kind)))):
            self.findings += unknown_parents(kind, defined[kind], ids, game.may_exist)
            flats[kind] = self._flatten(kind, defined[kind], flats)
        game.is_whole &= not any(flat.is_broken for row in flats.values() for flat in row)
        game.parents = {kind: each.parents for kind, each in defined.items()}
        return {kind: deque(row) for kind, row in flats.items()}

    def _by_kind(self, contents: list[FileContent]) -> list[tuple[str, list[Entry]]]:
        by_kind: dict[str, list[Entry]] = {}
        spellings: dict[str, Note] = {}
        for content in contents:
            for kind, place in content.kinds.items():
                first = spellings.setdefault(kind.casefold(), Note(place, kind))
                if first.message == kind:
                    by_kind.setdefault(kind, [])
                    continue
                message = f"The kind {quote(kind)} differs from {quote(first.message)} only by case, so it is left out."
                notes = [Note(first.place, "The other is here.")]
                self.findings.append(fault(codes.INVALID_KIND, place, message, "Spell the two alike.", notes=notes))
            for entry in content.entries:
                by_kind.get(entry.kind, []).append(entry)
        return sorted(by_kind.items())

    def _flatten(self, kind_name: str, defined: Defined, others: dict[str, list[Flat]]) -> list[Flat]:
        kind = self._project.kind(kind_name)
        patched = {name: others.get(name, []) for name in patched_kinds(kind)}
        patchable = {name: {flat.definition.id: flat.value for flat in row[::-1]} for name, row in patched.items()}
        inputs = frozenset(flat for row in patched.values() for flat in row)
        order, cut = parents_first(defined, self.findings)
        done: dict[str, Flat] = {}
        flats, lineage_of = [], lru_cache(None)(Lineage)
        for definition in (*map(defined.by_id.__getitem__, order), *defined.duplicates):
            names = definition.parents
            parents = tuple([None if cut and (definition.id, name) in cut else done.get(name) for name, _ in names])
            compute = partial(flatten, kind, definition, lineage_of(parents), patchable, self._project)
            flat = self._memo.get((definition, parents, inputs), compute)
            done.setdefault(definition.id, flat)
            flats.append(flat)
            self._values_left -= flat.growth
            if self._values_left < 0:
                message = "Through inheritance, the game grows past the limit for content of its size."
                hint = "Look for a long chain of parents in which each adds to a list, or a huge parent of many."
                raise Unreadable(codes.LIMIT, at_key(definition.spot), message, hint)
        return flats

    def _check(self, flats: dict[str, deque[Flat]], game: Compilation) -> None:
        """Check each entry by itself, and file it in the game."""
        tick = self._progress("Checking", sum(map(len, flats.values())))
        for kind_name, row in flats.items():
            kind = self._project.kind(kind_name)
            by_id: dict[str, Compiled] = {}
            while row:
                flat = row.popleft()  # So that what was written for it can be freed.
                entry = self._memo.get(flat, partial(check_entry, flat, kind, self._project))
                by_id.setdefault(entry.id, entry)  # Duplicates come last.
                game.written.append(entry)
                if flat.overridden:
                    game.overridden[entry] = flat.overridden
                if flat.workings:
                    game.workings[entry] = flat.workings
                if flat.is_waiting and entry.abstract:
                    game.waiting[entry] = flat.inheritable
                self.findings += entry.findings
                tick()
            ordered = [by_id[entry_id] for entry_id in sorted(by_id)]
            game.entries[kind_name] = {entry.id: entry for entry in ordered if not entry.abstract}
            game.prototypes[kind_name] = {entry.id: entry for entry in ordered if entry.abstract}
