"""The options and the printing that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .progress import ProgressDisplay

if TYPE_CHECKING:
    from ..api import Result

DEFAULT_CONTENT = (Path("content"),)
_COLORS = {"error": "red", "warning": "yellow", "note": "cyan", "help": "green", "margin": "blue"}

content_argument = click.argument(
    "content", nargs=-1, type=click.Path(path_type=Path), callback=lambda _ctx, _param, given: given or DEFAULT_CONTENT
)
config_option = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The project file, in place of lootsmith.toml in the content folder.",
)
FILE = click.Path(dir_okay=False, path_type=Path)
baseline_option = click.option("--baseline", type=FILE, help="Leave out the findings that this file records.")


def format_option(*styles: str) -> Callable[[Any], Any]:
    return click.option("--format", "style", type=click.Choice(styles), default="text", help="Default: text.")


def checked(
    content: tuple[Path, ...], config: Path | None, baseline: Path | None = None, strict: bool = False
) -> "Result":
    from .. import api

    with ProgressDisplay() as progress:
        return api.check(content, config=config, baseline=baseline, strict=strict, _progress=progress)


def print_report(result: "Result", *, err: bool = False) -> None:
    from ..report.text import render_text

    text = render_text(result.findings, lambda part, role: click.style(part, fg=_COLORS[role], bold=True))
    click.echo(text + result._summary(), nl=False, err=err)
