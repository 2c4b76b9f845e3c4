"""The options and the printing that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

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


def print_report(result: "Result", *, err: bool = False) -> None:
    from ..report.text import render_text

    text = render_text(result.findings, lambda part, role: click.style(part, fg=_COLORS[role], bold=True))
    click.echo(text + result._summary(), nl=False, err=err)
