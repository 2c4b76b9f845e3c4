"""Runs a whole check or build: compiles the content, applies the baseline, and writes the build folder.

The library, the commands and the tools all call this. It is private, so it can give them the compiled game.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .base.codes import Code
from .base.errors import UsageError
from .base.findings import Finding, Unreadable
from .base.names import fold
from .checks.baseline import BaselineResult, apply_baseline
from .checks.plugins.running import load_rules
from .emit.bundles import data_files, runtime_files, schema_files
from .host.build_folder import DOCS, RUNTIME, SCHEMAS, write_build
from .host.memo import Memo
from .host.paths import shown_path, working_folder
from .pipeline import Progress, collector_paused, compile_content, no_progress
from .project.compilation import Compilation
from .project.settings import Project
from .read.discovery import find_files
from .read.project_file import PROJECT_FILE
from .report.text import baseline_note, summary
from .runtime._data.bundles import DATA

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Run:
    """The outcome of one check or build."""

    game: Compilation
    findings: Sequence[Finding]  # Those that a baseline lists are left out.
    ok: bool
    written: bool = False  # Whether a build folder was written.
    baseline_note: str = ""
    plugin_codes: Sequence[Code] = ()

    @property
    def entry_count(self) -> int:
        return sum(map(len, self.game.entries.values()))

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
) -> Run:
    """Check the content and the project's own templates."""
    run = _check_content(content, config, baseline, strict, plugins, progress, memo)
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
) -> Run:
    """Check, and write the build folder if the check passes or `keep_going` is set."""
    with collector_paused():
        run = _check_content(content, config, baseline, strict, plugins, progress, None)
        game = run.game
        _refuse_output_among_content(Path(output), game.project)
        if docs and (template_errors := _template_errors(game)):
            return _with_errors(run, template_errors)
        if game.stopped or not (run.ok or keep_going):
            return run
        errors = sum(finding.severity == "error" for finding in run.findings)
        folders = {DATA: data_files(game, errors), SCHEMAS: schema_files(game), RUNTIME: runtime_files()}
        if docs:
            folders[DOCS] = _site_files(game, progress("Writing pages", run.entry_count))
        try:
            write_build(Path(output), folders)
        except Unreadable as error:  # From a project's own template.
            return _with_errors(run, [error.finding])
        return replace(run, written=True)


def failed_to_start(content: Sequence[Path], finding: Finding) -> Run:
    """A run that read nothing, for the reason that the finding gives."""
    game = Compilation(Project(tuple(content)), {}, {}, [finding], is_whole=False, stopped=True)
    return Run(game, game.findings, ok=False)


def content_folder(given: PathLike) -> Path:
    """The given path, or its `content` folder if it is a project as `init` lays one out."""
    path = _existing_path(given)
    is_project = (path / "content" / PROJECT_FILE).is_file() and not (path / PROJECT_FILE).exists()
    return path / "content" if is_project else path


def _check_content(
    content: Sequence[PathLike],
    config: PathLike | None,
    baseline: PathLike | None,
    strict: bool,
    plugins: Sequence[PathLike],
    progress: Progress,
    memo: Memo | None,
) -> Run:
    if not content:
        raise UsageError("No content folder was given.")
    project_file = None if config is None else _existing_path(config)
    folders = [content_folder(path) for path in content]
    try:
        rules = load_rules([Path(path) for path in plugins])
    except Unreadable as error:
        return failed_to_start(folders, error.finding)
    plugin_codes = [each.rule.code for each in rules]
    game = compile_content(folders, project_file, plugin_rules=rules, memo=memo, progress=progress)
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


def _site_files(game: Compilation, tick: Callable[[], None]) -> Iterator[tuple[str, bytes]]:
    from .site import Site

    for file in Site(game).files():
        yield file
        tick()


def _existing_path(given: PathLike) -> Path:
    path = Path(given)
    working_folder()  # If that is gone, it is the cause to report.
    if not path.is_dir() and not path.is_file():
        raise UsageError(f"There is no file or folder '{path}'.")
    return path
