"""Runs `check` and `build` through the cache, so that they redo only what has changed.

If no input has changed, the last outcome is given again without importing the compiler. Otherwise the driver runs as
for a first build, but reads only the files that have changed, and makes only the pages that can have.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .base.codes import Code
from .base.findings import Finding
from .base.progress import Progress, no_progress
from .host.build_record import DOCS, Stamps, output_stamps
from .host.cache import NO_CACHE, Cache, Packed, Store, digest, user_cache
from .host.inputs import Inputs
from .host.paths import PathLike, content_folder, is_housekeeping, is_inside, working_folder

if TYPE_CHECKING:
    from .driver import Run
    from .project.compilation import Compilation
    from .project.settings import Project
    from .site import Site
    from .site.changes import Fingerprints

_NOTES_AND_BACKUPS = (".md", ".txt", ".log", ".bak", ".orig", ".tmp", "~")


class Job(NamedTuple):
    """What to check, and how."""

    content: Sequence[PathLike]
    config: PathLike | None
    baseline: PathLike | None
    strict: bool
    plugins: Sequence[PathLike]


@dataclass(frozen=True)
class Outcome:
    """What a report needs of a `Run`."""

    findings: Sequence[Finding]
    ok: bool
    written: bool
    was_read: bool
    plugin_codes: Sequence[Code]
    folder_to_adopt: str
    closing_lines: str
    run: "Run | None" = None  # Never stored. Holding it lets a command exit without taking the time to free it.

    def summary(self) -> str:
        return self.closing_lines


class PageRecord(NamedTuple):
    """What a build's pages were made from."""

    other_inputs: str  # A digest of all but the entries.
    fingerprints: "Fingerprints"


def check(job: Job, use_cache: bool, progress: Progress = no_progress) -> Outcome:
    cache = user_cache() if use_cache else NO_CACHE
    with cache.store("check", *_store_name(job)) as store:
        last = _last_run(job, cache, store)
        if last and (outcome := last.outcome()):
            return outcome
        from . import driver

        return _finish(driver.check(**job._asdict(), progress=progress, cache=cache), last)


def build(
    job: Job, output: PathLike, keep_going: bool, docs: bool, use_cache: bool, progress: Progress = no_progress
) -> Outcome:
    cache = user_cache() if use_cache else NO_CACHE
    with cache.store("build", *_store_name(job), os.fspath(output)) as store:
        options: dict[str, Any] = {"keep_going": keep_going, "docs": docs}
        last = _last_run(job, cache, store, Path(output), **options)
        if last and (outcome := last.outcome()):
            return outcome
        from . import driver

        run = driver.build(**job._asdict(), **options, output=output, progress=progress, cache=cache, pages=last)
        return _finish(run, last)


def _store_name(job: Job) -> list[Path]:
    return [working_folder(), *map(Path, job.content)]


def _last_run(job: Job, cache: Cache, store: Store, output: Path | None = None, **options: bool) -> "_LastRun | None":
    """None without a cache, or where a change to the inputs might not be seen."""
    if cache.folder is None or not job.content:
        return None
    layers = [content_folder(path) for path in job.content]
    config, baseline = (Path(path) if path else None for path in (job.config, job.baseline))
    given = [path for path in (*layers, config, baseline) if path]
    if not all(path.is_dir() or path.is_file() for path in given):  # A pipe gives no stamp.
        return None
    named = _named_outside(layers, config)
    inputs = Inputs([*given, *named])
    if not inputs.is_complete:
        return None
    paths = digest(layers, config, [*map(os.path.realpath, (*given, *named))])
    return _LastRun(job, store, output, inputs, paths, digest(paths, baseline, job.strict, options, inputs.digests))


def _named_outside(layers: list[Path], config: Path | None) -> list[Path]:
    """What a run reads beside a lone file or a --config file. That folder may hold anything, so it is not walked."""
    folders = [path for path in layers if path.is_dir()]
    if folders == layers and (config is None or any(is_inside(config.parent, folder) for folder in folders)):
        return []
    from .checks.rules import known_codes
    from .read.project_file import read_settings

    return _named_by_settings(read_settings(tuple(layers), config, known_codes(), {}).project)


def _finish(run: "Run", last: "_LastRun | None") -> Outcome:
    outcome = Outcome(
        run.findings, run.ok, run.written, run.game.was_read, run.plugin_codes, run.folder_to_adopt, run.summary()
    )
    if last:
        last.replace_with(outcome, run)
    return replace(outcome, run=run)


@dataclass
class _LastRun:
    """What the cache knows of the last run of one job."""

    job: Job
    store: Store
    output: Path | None
    inputs: Inputs
    paths_digest: str  # Of the paths that lead to the inputs.
    key: str  # Of all that the outcome depends on.
    new_pages: PageRecord | None = None

    def outcome(self) -> Outcome | None:
        """That of the last run, if it still holds. Plugins always run, since they can read anything."""
        outcome = None if self.job.plugins else self.store.get(self.key, Outcome)
        if outcome and outcome.written and self.output:
            stamps = output_stamps(self.output)
            return outcome if stamps and stamps == self.store.get("stamps", dict) else None
        return outcome

    def note(self, game: "Compilation", site: "Site") -> None:
        if self.new_pages is None:
            self.new_pages = PageRecord(
                digest(self.paths_digest, _other_inputs(self.inputs, game)), site.fingerprints()
            )

    def unchanged(self, game: "Compilation", site: "Site", output: Stamps) -> set[str]:
        """The pages that the last build made from the same, if they are untouched."""
        old, stamps = self.store.get("pages", PageRecord), self.store.get("stamps", dict)
        if not (old and stamps and output):
            return set()
        self.note(game, site)
        if not self.new_pages or old.other_inputs != self.new_pages.other_inputs:
            return set()
        unchanged = self.new_pages.fingerprints.unchanged_since(old.fingerprints)
        return {path for path in unchanged if stamps.get(name := f"{DOCS}/{path}", ()) == output.get(name)}

    def replace_with(self, outcome: Outcome, run: "Run") -> None:
        """Store a run, unless it may have read something other than the inputs as they were."""
        if not (self.inputs.includes(_named_by_settings(run.game.project)) and self.inputs.are_unchanged()):
            return
        if not (self.job.plugins or run.game.stopped):
            self.store.put(self.key, Packed(outcome))
        if run.written:
            self.store.put("stamps", Packed(run.stamps))
            self.store.put("pages", Packed(self.new_pages))
        else:  # The output is as it was, so what is known of it stays.
            self.store.keep("stamps", "pages")


def _named_by_settings(project: "Project") -> list[Path]:
    return [*sorted(project.own_files), *filter(None, (project.site.icons, project.site.templates))]


def _other_inputs(inputs: Inputs, game: "Compilation") -> dict[str, str]:
    """All but the files of entries, and what people, editors and engines leave beside those."""
    of_entries = set(map(os.path.realpath, game.entry_files))
    named = tuple(map(os.path.realpath, _named_by_settings(game.project)))
    return {
        path: text
        for path, text in inputs.digests.items()
        if path.startswith(named)
        or not (path in of_entries or path.endswith(_NOTES_AND_BACKUPS) or is_housekeeping(path.rpartition(os.sep)[2]))
    }
