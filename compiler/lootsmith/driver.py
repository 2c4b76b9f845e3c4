"""Runs a whole check or build: compiles the content, applies the baseline, and writes the build folder.

The library, the commands and the tools all call this. It is private, so it can give them the compiled game.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from .base import codes
from .base.codes import Code
from .base.errors import UsageError
from .base.findings import Finding, Unreadable
from .base.names import fold
from .checks.baseline import BaselineResult, apply_baseline
from .checks.plugins.running import load_rules
from .emit.bundles import data_files, runtime_files, schema_files
from .host.build_folder import Files, Stager, write_build
from .host.build_record import DOCS, RUNTIME, SCHEMAS, Stamp, Stamps
from .host.cache import NO_CACHE, Cache
from .host.memo import Memo
from .host.paths import PathLike as PathLike
from .host.paths import content_folder as content_folder
from .host.paths import existing_path, shown_path
from .host.staging import Stage
from .pipeline import Progress, collector_paused, compile_content, no_progress
from .project.compilation import Compilation
from .project.settings import Project
from .read.discovery import find_files
from .report.text import baseline_note, summary
from .runtime._data.bundles import DATA

if TYPE_CHECKING:
    from .site import Site

_OF_OTHER_CONVENTIONS = (codes.GUESSED_KIND.name, codes.XML_STRUCTURE.name)
_FEWEST_SIGNS = 3


class PageMemory(Protocol):
    """What is known of the pages that the output has."""

    def unchanged(self, game: Compilation, site: "Site", output: Stamps) -> set[str]:
        """The paths of the pages that need not be made."""

    def note(self, game: Compilation, site: "Site") -> None:
        """Remember what this build's pages are made from."""


@dataclass(frozen=True)
class Run:
    """The outcome of one check or build."""

    game: Compilation
    findings: Sequence[Finding]  # Those that a baseline lists are left out.
    ok: bool
    written: bool = False  # Whether a build folder was written.
    stamps: Stamps = field(default_factory=dict)  # Of the files in it.
    baseline_note: str = ""
    plugin_codes: Sequence[Code] = ()

    @property
    def entry_count(self) -> int:
        return sum(map(len, self.game.entries.values()))

    @property
    def folder_to_adopt(self) -> str:
        """A folder that has no project file, and most of whose records or files do not follow our conventions."""
        project = self.game.project
        if self.ok or project.own_files or len(project.folders) > 1 or not project.folders[0].is_dir():
            return ""
        signs = [
            each
            for each in self.findings
            if each.code in _OF_OTHER_CONVENTIONS or (each.code == codes.MISSING_FIELD.name and each.path == "id")
        ]
        files = {each.file for each in self.findings} | {each.spot[0].path for each in self.game.written}
        is_most = 2 * len(signs) >= self.entry_count or 2 * len({each.file for each in signs}) > len(files)
        return str(project.folders[0]) if len(signs) >= _FEWEST_SIGNS and is_most else ""

    def summary(self) -> str:
        """The closing lines of a report."""
        return self.baseline_note + summary(self.findings, self.entry_count)


def check(
    content: Sequence[PathLike],
    *,
    config: PathLike | None = None,
    baseline: PathLike | None = None,
    strict: bool = False,
    plugins: Sequence[PathLike] = (),
    progress: Progress = no_progress,
    memo: Memo | None = None,
    cache: Cache = NO_CACHE,
) -> Run:
    """Check the content and the project's own templates."""
    run = _check_content(content, config, baseline, strict, plugins, progress, memo, cache)
    return _with_errors(run, _template_errors(run.game))


def build(
    content: Sequence[PathLike],
    output: PathLike,
    *,
    config: PathLike | None,
    baseline: PathLike | None,
    strict: bool,
    keep_going: bool,
    docs: bool,
    plugins: Sequence[PathLike] = (),
    progress: Progress = no_progress,
    cache: Cache = NO_CACHE,
    pages: PageMemory | None = None,
) -> Run:
    """Check, and write the build folder if the check passes or `keep_going` is set."""
    with collector_paused():
        run = _check_content(content, config, baseline, strict, plugins, progress, None, cache)
        game = run.game
        _refuse_output_among_content(Path(output), game.project)
        if docs and (template_errors := _template_errors(game)):
            return _with_errors(run, template_errors)
        if game.stopped or not (run.ok or keep_going):
            return run
        errors = sum(finding.severity == "error" for finding in run.findings)
        folders: dict[str, Files | Stager]
        folders = {DATA: data_files(game, errors), SCHEMAS: schema_files(game), RUNTIME: runtime_files()}
        if docs:
            folders[DOCS] = partial(_stage_site, game, pages, progress)
        try:
            stamps = write_build(Path(output), folders, progress("Waiting for another build of this folder", 0))
        except Unreadable as error:  # From a project's own template.
            return _with_errors(run, [error.finding])
        return replace(run, written=True, stamps=stamps)


def failed_to_start(content: Sequence[Path], finding: Finding) -> Run:
    """A run that read nothing, for the reason that the finding gives."""
    game = Compilation(Project(tuple(content)), {}, {}, [finding], is_whole=False, stopped=True)
    return Run(game, game.findings, ok=False)


def _check_content(
    content: Sequence[PathLike],
    config: PathLike | None,
    baseline: PathLike | None,
    strict: bool,
    plugins: Sequence[PathLike],
    progress: Progress,
    memo: Memo | None,
    cache: Cache,
) -> Run:
    if not content:
        raise UsageError("No content folder was given.")
    project_file = None if config is None else existing_path(config)
    folders = [content_folder(path) for path in content]
    try:
        rules = load_rules([Path(path) for path in plugins])
    except Unreadable as error:
        return failed_to_start(folders, error.finding)
    plugin_codes = [each.rule.code for each in rules]
    game = compile_content(folders, project_file, plugin_rules=rules, memo=memo, cache=cache, progress=progress)
    findings, known, fixed = (
        BaselineResult(game.findings, 0, 0)
        if baseline is None or game.stopped
        else apply_baseline(game.findings, Path(baseline), plugin_codes)
    )
    failed = any(strict or finding.severity == "error" for finding in findings)
    return Run(game, findings, ok=not failed, baseline_note=baseline_note(known, fixed), plugin_codes=plugin_codes)


def _refuse_output_among_content(output: Path, project: Project) -> None:
    """A build folder is never read as content, so it may not be a folder that content is or would be read from."""
    output = Path(os.path.realpath(output))
    layers = [path.resolve() for path in project.folders if path.is_dir()]
    if not any(_is_one_of(folder, layers) for folder in (output, *output.parents)):
        return
    holding_content = {folder for file in find_files(project, []) for folder in file.path.resolve().parents}
    is_named_for_kind = _is_one_of(output.parent, layers) and fold(output.name) in map(fold, project.kinds)
    if is_named_for_kind or _is_one_of(output, [*layers, *holding_content]):
        raise UsageError(
            f"Content is read from '{shown_path(output)}', so a build cannot go there. Choose another folder with -o."
        )


def _is_one_of(path: Path, folders: list[Path]) -> bool:
    """The system is asked, since one folder can have several spellings."""
    return os.path.isdir(path) and any(map(path.samefile, folders))  # noqa: PTH112  # Path.is_dir can raise.


def _template_errors(game: Compilation) -> list[Finding]:
    if game.stopped or game.project.site.templates is None:
        return []
    from .site import template_faults

    return template_faults(game.project.site.templates)


def _with_errors(run: Run, errors: list[Finding]) -> Run:
    return replace(run, findings=[*run.findings, *errors], ok=False) if errors else run


def _stage_site(
    game: Compilation, pages: PageMemory | None, progress: Progress, stage: Stage, before: Stamps
) -> Iterator[tuple[str, Stamp | None]]:
    from .site import Site

    site = Site(game)
    unchanged = pages.unchanged(game, site, before) if pages else set()
    wanted = [path for path in site.made_paths if path not in unchanged]
    tick = progress("Writing pages", len(wanted))
    yield from ((path, None) for path in unchanged)
    for number, file in enumerate(site.save(stage.put, wanted)):
        if pages and not number:  # Now that any workers have plenty to do.
            pages.note(game, site)
        yield file
        tick()
