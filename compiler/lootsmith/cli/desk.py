"""`lootsmith init` and `lootsmith serve`: the commands that a designer starts with and keeps open."""

from contextlib import suppress
from pathlib import Path

import click

from .shared import baseline_option, config_option, content_argument, print_report


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Start a project, with completion set up for VS Code. Nothing is overwritten."""
    from ..tools.init import start_project

    started = start_project(folder)
    for path in started.written:
        click.echo(f"Wrote {path}")
    for path in started.kept:
        click.echo(f"Kept your {path}")
    if started.settings_to_add:
        click.echo(f"For completion in VS Code, add these to your settings:\n{started.settings_to_add}")
    there = "" if folder == Path() else f", in {folder}"
    click.echo(f"Next{there}: run 'lootsmith serve', and edit the files in content.")


@click.command()
@content_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. With 0, any free port.")
@baseline_option
@config_option
def serve(content: tuple[Path, ...], port: int, baseline: Path | None, config: Path | None) -> None:
    """Show the encyclopedia on this computer, and keep it up to date as files are saved."""
    from ..tools.serve import serve as run
    from ..tools.serve.preview import Preview

    def announce(address: str) -> None:
        click.echo(f"The encyclopedia is at {address} (press Ctrl+C to stop).")

    with suppress(KeyboardInterrupt):
        run(Preview(content, config, baseline), port, announce, print_report)
