"""`lootsmith adopt`: writes a project file for a game's existing data."""

from pathlib import Path

import click

from ..options import FILE
from ..output import refuse_built_file
from ..progress import ProgressDisplay


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=FILE, help="Write this file, in place of lootsmith.toml in DIR.")
def adopt(folder: Path, output: Path | None) -> None:
    """Work out a project file for data that already exists. Nothing is overwritten."""
    from ...tools import adopt as adopting
    from ...tools.adopt.summary import summary
    from ..suggestions import command_line

    refuse_built_file(output)
    with ProgressDisplay() as progress:
        adoption = adopting.adopt(folder, output, progress)
    click.echo(summary(adoption), nl=False)
    click.echo(f"Wrote {adoption.path}. Read it, and correct what it got wrong.")
    build = command_line("build", folder, "--config", output) if output else command_line("build", folder)
    has_errors = any(each.severity == "error" for each in adoption.game.findings)
    click.echo(
        f"Next: correct the errors, or list their files under ignore. Then: {build}" if has_errors else f"Next: {build}"
    )
