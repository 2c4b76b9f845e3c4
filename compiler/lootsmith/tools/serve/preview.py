"""What `serve` shows: the last good encyclopedia, with the latest findings laid over each page."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Condition

from markupsafe import Markup

from ... import driver
from ...base import codes
from ...base.errors import UsageError
from ...base.findings import Finding, Place, Unreadable, fault
from ...base.model import Source
from ...host.icons import IMAGES
from ...host.memo import Memo
from ...host.resources import resource
from ...read.formats import content_suffixes
from ...report.text import render_text, summary
from ...site import Site

_WATCHED_SUFFIXES = {*content_suffixes(), *IMAGES, ".toml", ".html", ".css", ".js"}
_GROUPS_SHOWN = 30
_EMPTY_PAGE = Markup('<!doctype html><html lang="en"><meta charset="utf-8"><title>Lootsmith</title><body><p>{}</body>')
_NO_PAGE = Markup('There is no such page. It will appear here if it is added. <a href="/">Go to the home page.</a>')
_BLOCKED_BY_ERRORS = "This page cannot be made until the errors are fixed."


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
        self._site: Site | None = None
        self._has_been_good = False
        self._last_good_pages: dict[str, bytes] = {}  # Shown if a template later fails while rendering.
        self._findings: Sequence[Finding] = ()
        self._entry_count = 0
        self._overlay = Markup((resource("templates") / "serve" / "overlay.html").read_text("utf-8"))

    def is_affected_by(self, path: Path) -> bool:
        """Whether a change to this path calls for a recompile. Hidden files and unknown file types do not."""
        names = next((path.relative_to(top).parts for top in self.folders if path.is_relative_to(top)), ())
        return not any(name.startswith(".") for name in names) and (
            path.suffix.lower() in _WATCHED_SUFFIXES or not path.is_file()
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
            # Until there has been a good site, one with errors is better than none.
            if run.ok or not (self._has_been_good or run.game.stopped):
                with suppress(Unreadable):  # From a project's own template, which the findings already name.
                    self._site = Site(run.game)
            self._has_been_good |= run.ok
            self._version = secrets.token_hex(8)
            self._changed.notify_all()
            return run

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

    def file(self, path: str) -> tuple[bool, bytes]:
        """Whether there is such a file, and what to send."""
        with self._changed:
            findings, is_blocked = list(self._findings), self._site is None
            try:
                data = self._site.file(path) if self._site else None
            except Unreadable as error:  # From a project's own template.
                data, findings, is_blocked = self._last_good_pages.get(path), [error.finding, *findings], True
            except OSError:  # An icon has gone since the last good site.
                data = None
            if data is not None and not path.endswith(".html"):
                return True, data
            if data is not None and self._has_been_good:
                self._last_good_pages[path] = data
            page = data or _EMPTY_PAGE.format(_BLOCKED_BY_ERRORS if is_blocked else _NO_PAGE).encode()
            before, end, after = page.rpartition(b"</body>") if b"</body>" in page else (page, b"", b"")
            overlay = self._render_overlay(findings, is_good=data is not None and self._has_been_good)
            return data is not None, before + overlay.encode(errors="backslashreplace") + end + after

    def _render_overlay(self, findings: list[Finding], is_good: bool) -> str:
        errors = [finding for finding in findings if finding.severity == "error"]
        title = summary(findings, self._entry_count).splitlines()[-1]
        return self._overlay.format(
            version=self._version,
            state="open" if errors else "" if findings else "hidden",
            title=title + " This is the last good version of the page." * bool(errors and is_good),
            report=render_text(errors or findings, most=_GROUPS_SHOWN),
        )
