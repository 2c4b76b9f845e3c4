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
from .host.build_folder import DOCS, build_stamps
from .host.cache import NO_CACHE, Cache, Packed, Store, digest, user_cache
from .host.inputs import Inputs
from .host.paths import PathLike, content_folder, is_housekeeping, working_folder

if TYPE_CHECKING:
    from .driver import Run
    from .project.compilation import Compilation
    from .site import Site
    from .site.changes import Fingerprints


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


def check(job: Job, use_cache: bool, progress: Progress = no_progress) -> Outcome:
    cache = user_cache() if use_cache else NO_CACHE
    with cache.store("check", *_where(job)) as store:
        history = _History(job, cache, store)
        if outcome := history.outcome():
            return outcome
        from . import driver

        return history.record(driver.check(**job._asdict(), progress=progress, cache=cache))


def build(
    job: Job, output: PathLike, keep_going: bool, docs: bool, use_cache: bool, progress: Progress = no_progress
) -> Outcome:
    cache = user_cache() if use_cache else NO_CACHE
    with cache.store("build", *_where(job), os.fspath(output)) as store:
        history = _History(job, cache, store, Path(output), keep_going, docs)
        if outcome := history.outcome():
            return outcome
        from . import driver

        how: dict[str, Any] = {**job._asdict(), "output": output, "keep_going": keep_going, "docs": docs}
        run = driver.build(**how, progress=progress, cache=cache, unchanged_pages=history.unchanged_pages)
        return history.record(run)


def _where(job: Job) -> list[Path]:
    return [working_folder(), *map(Path, job.content)]


class _History:
    """What the cache knows of the last run of one job."""

    def __init__(self, job: Job, cache: Cache, store: Store, output: Path | None = None, *options: bool) -> None:
        self._job, self._store, self._output = job, store, output
        self._inputs: Inputs | None = None
        self._pages: tuple[str, Fingerprints] | None = None
        if cache.folder is None:
            return
        layers = [content_folder(path) for path in job.content]
        config, baseline = (Path(path) if path else None for path in (job.config, job.baseline))
        # A project file can name whatever is beside it.
        homes = [path if path.is_dir() else path.parent for path in (*layers, config) if path]
        named = [path for path in (*layers, config, baseline) if path]
        inputs = Inputs([*homes, *named], left_out=cache.folder)
        if inputs.is_complete and all(path.is_dir() or path.is_file() for path in named):  # A pipe gives no stamp.
            self._inputs = inputs
            self._names = digest(layers, config, [*map(os.path.realpath, named)])
            self._key = digest(self._names, baseline, job.strict, options, inputs.digests)

    def outcome(self) -> Outcome | None:
        """That of the last run, if it still holds. Plugins always run, since they can read anything."""
        outcome: Outcome | None = self._store.get(self._key) if self._inputs and not self._job.plugins else None
        if outcome and outcome.written and self._output:
            stamps = build_stamps(self._output)
            return outcome if stamps and stamps == self._store.get("stamps") else None
        return outcome

    def unchanged_pages(self, game: "Compilation", site: "Site") -> set[str]:
        """The pages that the last build made from the same data, and that nobody has touched since."""
        if not (self._inputs and self._output):
            return set()
        self._pages = others, now = digest(self._names, _other_inputs(self._inputs, game)), site.fingerprints()
        earlier, stamps = self._store.get("pages"), self._store.get("stamps")
        if not (earlier and stamps and earlier[0] == others):
            return set()
        intact = {name for name, _ in stamps.items() & build_stamps(self._output).items()}
        return {path for path in now.unchanged_since(earlier[1]) if f"{DOCS}/{path}" in intact}

    def record(self, run: "Run") -> Outcome:
        outcome = Outcome(
            run.findings, run.ok, run.written, run.game.was_read, run.plugin_codes, run.folder_to_adopt, run.summary()
        )
        inputs = self._inputs
        if inputs and inputs.includes(_named_by_settings(run.game)) and inputs.are_unchanged():
            self._save(outcome, run)
        return replace(outcome, run=run)

    def _save(self, outcome: Outcome, run: "Run") -> None:
        store = self._store
        if not (self._job.plugins or run.game.stopped):
            store.put(self._key, Packed(outcome))
        if run.written:
            store.put("stamps", Packed(run.stamps))
            store.put("pages", Packed(self._pages or ()))
        else:  # The output is as it was, so what is known of it stays.
            store.keep("stamps", "pages")


def _named_by_settings(game: "Compilation") -> list[Path]:
    return [*game.project.own_files, *filter(None, (game.project.site.icons, game.project.site.templates))]


def _other_inputs(inputs: Inputs, game: "Compilation") -> dict[str, str]:
    """All but the files of entries, and what editors and engines leave beside those."""
    of_entries = set(map(os.path.realpath, game.entry_files))
    named = tuple(map(os.path.realpath, _named_by_settings(game)))
    return {
        path: text
        for path, text in inputs.digests.items()
        if path.startswith(named) or not (path in of_entries or is_housekeeping(path.rpartition(os.sep)[2]))
    }
