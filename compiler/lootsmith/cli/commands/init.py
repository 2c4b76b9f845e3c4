"""`lootsmith init`: starts a project."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Start a project, with completion set up for VS Code. Nothing is overwritten."""
    from ...tools.init import start_project

    result = start_project(folder)
    for path in result.written:
        click.echo(f"Wrote {path.as_posix()}")
    for path in result.kept:
        click.echo(f"Kept your {path.as_posix()}")
    if result.settings_to_add:
        click.echo(f"For completion in VS Code, add these to your settings:\n{result.settings_to_add}")
    location = "" if folder == Path() else f", in {folder}"
    click.echo(f"Next{location}: run 'lootsmith serve', and edit the files in content.")
