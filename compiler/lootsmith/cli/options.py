"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)
_DEFAULT_CONTENT = (Path("content"),)

content_argument = click.argument(
    "content", nargs=-1, type=click.Path(path_type=Path), callback=lambda _ctx, _param, given: given or _DEFAULT_CONTENT
)
config_option = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The project file, in place of lootsmith.toml in the content folder.",
)
plugin_option = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Run the rules in this Python file too. May be given more than once.",
)
baseline_option = click.option("--baseline", type=FILE, help="Leave out the findings that this file records.")
output_file_option = click.option("-o", "--output", type=FILE, help="Write to this file, in UTF-8, and do not print.")
jobs_option = click.option("--jobs", type=click.IntRange(min=1), help="How many cores to use. The result is the same.")
no_cache_option = click.option("--no-cache", is_flag=True, help="Work everything out again, and keep nothing.")
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def format_option(*formats: str) -> Callable[[Any], Any]:
    return click.option("--format", "output_format", type=click.Choice(formats), default="text", help="Default: text.")


def fight_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """`--runs`, `--seed` and `--jobs`."""
    runs = click.option("--runs", type=click.IntRange(min=1), default=1000, help="Fights a scenario. Default: 1000.")
    seed = click.option("--seed", type=int, default=0, help="The same seed gives the same fights. Default: 0.")
    return runs(seed(jobs_option(command)))
