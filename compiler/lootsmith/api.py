"""The compiler as a library. The commands are thin calls into this."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from .base.errors import UsageError
from .base.findings import Finding, Unreadable
from .checks.baseline import Sifted, sift
from .emit.bundles import data_files, runtime_files, schema_files
from .host.build_folder import DOCS, RUNTIME, SCHEMAS, write_build
from .host.memo import Memo
from .pipeline import Progress, collector_paused, compile_content, no_progress
from .project.compilation import Compilation
from .project.settings import Project
from .read.project_file import PROJECT_FILE
from .report.text import baseline_note, render_text, summary
from .runtime._data.bundles import DATA

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Result:
    findings: Sequence[Finding]  # Those that a baseline knows are left out.
    ok: bool
    written: bool  # Whether a build folder was written.
    _game: Compilation = field(repr=False)
    _baseline_note: str = field(repr=False)

    def report(self) -> str:
        """The findings and the summary, as the command prints them."""
        return render_text(self.findings) + self._summary()

    def _summary(self) -> str:
        return self._baseline_note + summary(self.findings, sum(map(len, self._game.entries.values())))


def check(
    content: PathLike | Sequence[PathLike] = "content",
    *,
    config: PathLike | None = None,
    baseline: PathLike | None = None,
    strict: bool = False,
    _progress: Progress = no_progress,
    _memo: Memo | None = None,
) -> Result:
    """Find every mistake in a folder or file, or in a base game and its mods. With `strict`, warnings fail too."""
    result = _check_content(content, config, baseline, strict, _progress, _memo)
    return _with_errors(result, _template_faults(result._game))


def build(
    content: PathLike | Sequence[PathLike] = "content",
    output: PathLike = "build",
    *,
    config: PathLike | None = None,
    baseline: PathLike | None = None,
    strict: bool = False,
    keep_going: bool = False,
    docs: bool = True,
    _progress: Progress = no_progress,
) -> Result:
    """Check, and write the build folder if all is well or `keep_going` is set."""
    with collector_paused():
        result = _check_content(content, config, baseline, strict, _progress, None)
        game = result._game
        if docs and (faults := _template_faults(game)):
            return _with_errors(result, faults)
        if game.stopped or not (result.ok or keep_going):
            return result
        errors = sum(finding.severity == "error" for finding in result.findings)
        folders = {DATA: data_files(game, errors), SCHEMAS: schema_files(game), RUNTIME: runtime_files()}
        if docs:
            folders[DOCS] = _pages(game, _progress("Writing pages", sum(map(len, game.entries.values()))))
        try:
            write_build(Path(output), folders)
        except Unreadable as error:  # From a project's own template.
            return _with_errors(result, [error.finding])
        return replace(result, written=True)


def stopped(content: Sequence[Path], finding: Finding) -> Result:
    """The result of a check that could not start."""
    game = Compilation(Project(tuple(content)), {}, {}, [finding], is_whole=False, stopped=True)
    return Result(game.findings, False, False, game, "")


def content_folder(given: PathLike) -> Path:
    """A project as `init` lays it out stands for its content folder."""
    path = _existing(given)
    is_project = (path / "content" / PROJECT_FILE).is_file() and not (path / PROJECT_FILE).exists()
    return path / "content" if is_project else path


def _check_content(
    content: PathLike | Sequence[PathLike],
    config: PathLike | None,
    baseline: PathLike | None,
    strict: bool,
    progress: Progress,
    memo: Memo | None,
) -> Result:
    given = [content] if isinstance(content, str | os.PathLike) else content
    if not given:
        raise UsageError("No content folder was given.")
    project_file = None if config is None else _existing(config)
    game = compile_content([content_folder(path) for path in given], project_file, memo=memo, progress=progress)
    findings, known, fixed = (
        Sifted(game.findings, 0, 0) if baseline is None or game.stopped else sift(game.findings, Path(baseline))
    )
    failed = any(strict or finding.severity == "error" for finding in findings)
    return Result(findings, not failed, False, game, baseline_note(known, fixed))


def _template_faults(game: Compilation) -> list[Finding]:
    if game.stopped or game.project.site.templates is None:
        return []
    from .site import template_faults

    return template_faults(game.project.site.templates)


def _with_errors(result: Result, errors: list[Finding]) -> Result:
    return replace(result, findings=[*result.findings, *errors], ok=False) if errors else result


def _pages(game: Compilation, tick: Callable[[], None]) -> Iterator[tuple[str, bytes]]:
    from .site import Site

    for file in Site(game).files():
        yield file
        tick()


def _existing(given: PathLike) -> Path:
    path = Path(given)
    if not path.is_dir() and not path.is_file():
        raise UsageError(f"There is no file or folder '{path}'.")
    return path
