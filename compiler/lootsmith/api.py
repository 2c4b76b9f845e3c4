"""The compiler as a library: the names that `lootsmith` exports."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import incremental
from .base.errors import UsageError
from .base.findings import Finding
from .checks.plugins.interface import Problem, rule
from .host.cores import is_worker, using_jobs
from .host.paths import PathLike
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
    cache: bool = True,
) -> Result:
    """Find every mistake in a folder or file, or in a base game and its mods. With `strict`, warnings fail too."""
    _refuse_wrong_use(jobs, cache)
    with using_jobs(jobs):
        outcome = incremental.check(incremental.Job(_paths(content), config, baseline, strict, _paths(plugins)), cache)
    return _result(outcome)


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
    cache: bool = True,
) -> Result:
    """Check, and write the build folder if the check passes or `keep_going` is set."""
    _refuse_wrong_use(jobs, cache)
    with using_jobs(jobs):
        job = incremental.Job(_paths(content), config, baseline, strict, _paths(plugins))
        outcome = incremental.build(job, output, keep_going, docs, cache)
    return _result(outcome)


def _paths(given: PathLike | Sequence[PathLike]) -> Sequence[PathLike]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _refuse_wrong_use(jobs: int | None, cache: object) -> None:
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise UsageError(f"jobs must be a whole number of 1 or more, and is {jobs!r}.")
    if isinstance(cache, str | os.PathLike):
        raise UsageError("cache must be True or False. To move the cache, set the variable LOOTSMITH_CACHE.")
    if is_worker():  # It would wait for the very build that started it.
        raise UsageError(
            'Put this call under `if __name__ == "__main__":`. With jobs, each worker imports the program again.'
        )


def _result(outcome: incremental.Outcome) -> Result:
    return Result(outcome.findings, outcome.ok, outcome.written, outcome.summary())
