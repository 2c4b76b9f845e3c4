"""What `serve` shows: the last good encyclopedia, with the latest findings laid over each page."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Condition

from ... import driver
from ...base import codes
from ...base.errors import UsageError
from ...base.findings import Finding, Place, Unreadable, fault
from ...base.model import Source
from ...host.icons import IMAGES
from ...host.memo import Memo
from ...project.compilation import Compilation
from ...read.formats import content_suffixes
from ...site.preview import PreviewSite
from .overlay import with_overlay
from .renames import renamed

_WATCHED_SUFFIXES = {*content_suffixes(), *IMAGES, ".toml", ".po", ".html", ".css", ".js"}
_BLOCKED_PAGE = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    b"<title>Lootsmith</title><body><p>This page cannot be made until the errors are fixed.</body>"
)


class Preview:
    def __init__(
        self, content: Sequence[Path], config: Path | None, baseline: Path | None, plugins: Sequence[Path] = ()
    ) -> None:
        self._content = [driver.content_folder(path) for path in content]
        self._config, self._baseline = config, baseline
        self._plugins = plugins
        self._plugin_times = self._read_plugin_times()
        sources = [*self._content, *filter(None, [config])]
        # A file's folder is watched, because many editors save by putting a new file in place of the old.
        self.folders = sorted({(path if path.is_dir() else path.parent).resolve() for path in sources})
        self._memo = Memo()
        self._changed = Condition()  # Also keeps a page from being made while the site is replaced.
        self._version = ""
        self._site: PreviewSite | None = None
        self._game: Compilation | None = None  # The one that the site shows.
        self._templates: Path | None = None
        self._has_current_templates = True
        self._moves: dict[str, str] = {}  # The path of each renamed entry's page, by its earlier path.
        self._has_been_good = False
        self._last_good_pages: dict[str, bytes] = {}  # Shown if a template later fails while rendering.
        self._findings: Sequence[Finding] = ()
        self._entry_count = 0

    def is_affected_by(self, path: Path) -> bool:
        """Whether a change to this path calls for a recompile. Hidden files do not, nor most unknown file types."""
        names = next((path.relative_to(top).parts for top in self.folders if path.is_relative_to(top)), ())
        return not any(name.startswith(".") for name in names) and (
            path.suffix.lower() in _WATCHED_SUFFIXES or self._templates in path.parents or not path.is_file()
        )

    def has_changed_plugin(self) -> bool:
        """Plugins are polled, since watching the folder of one could mean watching a whole repository."""
        return self._read_plugin_times() != self._plugin_times

    def _read_plugin_times(self) -> dict[Path, int]:
        times = {}
        for path in self._plugins:
            with suppress(OSError):
                times[path] = path.stat().st_mtime_ns
        return times

    def refresh(self) -> driver.Run:
        """Compile again, and wake the pages that wait for a change."""
        with self._changed:
            self._plugin_times = self._read_plugin_times()
            run = self._check()
            self._findings, self._entry_count = run.findings, run.entry_count
            if not run.game.stopped:
                folder = run.game.project.site.templates
                self._templates = folder and folder.resolve()
                # Until there has been a good site, one with errors is better than none.
                is_kept = self._has_been_good and not run.ok
                self._show(_with_templates(self._game, folder) if self._game and is_kept else run.game)
            self._has_been_good |= run.ok
            self._version = secrets.token_hex(8)
            self._changed.notify_all()
            return run

    def _show(self, game: Compilation) -> None:
        try:
            site = PreviewSite(game)
        except Unreadable:  # From a project's own template, which the findings already name.
            self._has_current_templates = False
            return
        if self._game and self._site:
            pairs = (
                (self._site.path_of(old.kind, old.id), site.path_of(new.kind, new.id))
                for old, new in renamed(self._game, game)
            )
            moves = {old: new for old, new in pairs if old and new}
            self._moves = {old: moves.get(new, new) for old, new in self._moves.items()} | moves
        self._game, self._site, self._has_current_templates = game, site, True

    def _check(self) -> driver.Run:
        try:
            return driver.check(
                self._content, config=self._config, baseline=self._baseline, plugins=self._plugins, memo=self._memo
            )
        except UsageError as error:
            if not self._version:
                raise
            # A folder can go missing for a moment, as when a branch is checked out.
            place = Place(Source(str(self._content[0]), ""), 0)
            return driver.failed_to_start(self._content, fault(codes.UNREADABLE_FILE, place, str(error)))

    def wait_for_change(self, version: str, seconds: float) -> str:
        """The current version, once it differs from the one given or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != version, seconds)
            return self._version

    def moved_to(self, path: str) -> str | None:
        """Where the page that was at a path is now, if its entry has been renamed."""
        with self._changed:
            site = self._site
            with suppress(Unreadable):
                prefix = site.language_prefix(path) if site else ""
                moved = self._moves.get(path.removeprefix(prefix))
                if moved and site and site.file(path) is None and site.file(prefix + moved) is not None:
                    return prefix + moved
            return None

    def file(self, path: str) -> tuple[bool, bytes]:
        """Whether there is such a file, and what to send."""
        with self._changed:
            findings, data, page = list(self._findings), None, _BLOCKED_PAGE
            try:
                if self._site:
                    with suppress(OSError):  # An image has gone since the last good site.
                        data = self._site.file(path)
                    page = self._site.missing_page(path) if data is None else data
            except Unreadable as error:  # From a project's own template.
                data = self._last_good_pages.get(path)
                page = data or page
                findings[:0] = [error.finding] if self._has_current_templates else []
            if data is not None and not path.endswith(".html"):
                return True, data
            is_good = data is not None and self._has_been_good
            if is_good:
                self._last_good_pages[path] = page
            is_stale = is_good and any(finding.severity == "error" for finding in findings)
            return data is not None, with_overlay(page, self._version, findings, self._entry_count, is_stale)


def _with_templates(game: Compilation, folder: Path | None) -> Compilation:
    """The last good content is shown in the latest templates, so that one can be fixed while the content is broken."""
    project = game.project
    return replace(game, project=replace(project, site=replace(project.site, templates=folder)))
