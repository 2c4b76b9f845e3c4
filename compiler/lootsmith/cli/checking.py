"""Runs a check for a command, and prints its report."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from .progress import ProgressDisplay
from .suggestions import adopt_suggestion

if TYPE_CHECKING:
    from ..base.findings import Finding
    from ..driver import Run
    from ..incremental import Outcome

_COLORS = {"error": "red", "warning": "yellow", "note": "cyan", "help": "green", "margin": "blue"}


def check_with_progress(
    content: tuple[Path, ...],
    config: Path | None,
    plugins: tuple[Path, ...],
    baseline: Path | None = None,
    strict: bool = False,
) -> "Run":
    from .. import driver

    with ProgressDisplay() as progress:
        return driver.check(
            content, config=config, baseline=baseline, strict=strict, plugins=plugins, progress=progress
        )


def print_findings(findings: Sequence["Finding"], *, err: bool = False, all_places: bool = False) -> None:
    from ..report.text import render_text

    text = render_text(
        findings, lambda part, role: click.style(part, fg=_COLORS[role], bold=True), all_places=all_places
    )
    click.echo(text, nl=False, err=err)


def print_report(run: "Run | Outcome", *, err: bool = False) -> None:
    print_findings(run.findings, err=err)
    click.echo(run.summary() + (run.folder_to_adopt and adopt_suggestion(run.folder_to_adopt)), nl=False, err=err)


def exit_with_report(run: "Run") -> NoReturn:
    """End a command that cannot use the content. The report goes to standard error, as the output may be piped."""
    print_report(run, err=True)
    sys.exit(1)
