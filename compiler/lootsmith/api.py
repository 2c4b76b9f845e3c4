"""The compiler as a library: the names that `lootsmith` exports."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import driver
from .base.errors import UsageError
from .base.findings import Finding
from .checks.plugins.interface import Problem, rule
from .driver import PathLike
from .host.cores import using_jobs
from .report.text import render_text

__all__ = ["Finding", "Problem", "Result", "UsageError", "build", "check", "rule"]


@dataclass(frozen=True)
class Result:
    """The outcome of `check` or `build`."""

    findings: Sequence[Finding]  # Those that a baseline lists are left out.
    ok: bool
    written: bool  # Whether a build folder was written.
    _summary: str = field(default="", repr=False)

    def report(self) -> str:
        """The findings and the summary, as the command prints them."""
        return render_text(self.findings) + self._summary


def check(
    content: PathLike | Sequence[PathLike] = "content",
    *,
    config: PathLike | None = None,
    baseline: PathLike | None = None,
    strict: bool = False,
    plugins: PathLike | Sequence[PathLike] = (),
    jobs: int | None = None,
) -> Result:
    """Find every mistake in a folder or file, or in a base game and its mods. With `strict`, warnings fail too."""
    with using_jobs(_valid_jobs(jobs)):
        run = driver.check(_paths(content), config=config, baseline=baseline, strict=strict, plugins=_paths(plugins))
    return _result(run)


def build(
    content: PathLike | Sequence[PathLike] = "content",
    output: PathLike = "build",
    *,
    config: PathLike | None = None,
    baseline: PathLike | None = None,
    strict: bool = False,
    keep_going: bool = False,
    docs: bool = True,
    plugins: PathLike | Sequence[PathLike] = (),
    jobs: int | None = None,
) -> Result:
    """Check, and write the build folder if the check passes or `keep_going` is set."""
    with using_jobs(_valid_jobs(jobs)):
        run = driver.build(
            _paths(content),
            output,
            config=config,
            baseline=baseline,
            strict=strict,
            keep_going=keep_going,
            docs=docs,
            plugins=_paths(plugins),
        )
    return _result(run)


def _paths(given: PathLike | Sequence[PathLike]) -> Sequence[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _valid_jobs(jobs: int | None) -> int | None:
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise UsageError(f"jobs must be a whole number of 1 or more, and is {jobs!r}.")
    return jobs


def _result(run: driver.Run) -> Result:
    return Result(run.findings, run.ok, run.written, run.summary())
