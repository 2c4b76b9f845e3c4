"""`lootsmith kit`: writes the rules as source for a game in another language."""

from pathlib import Path

import click

from ...base.wording import count
from ..checking import check_with_progress, exit_with_report
from ..options import baseline_option, config_option, content_argument, plugin_option
from ..output import refuse_built_file


@click.command()
@click.argument("language", type=click.Choice(["typescript", "csharp"], case_sensitive=False))
@content_argument
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write to."
)
@baseline_option
@config_option
@plugin_option
def kit(
    language: str,
    content: tuple[Path, ...],
    output: Path,
    baseline: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
) -> None:
    """Write a loader, the dice and the rules as source for a game in another language."""
    from ...emit.kits import kit_files
    from ...host.kit_folder import write_kit

    refuse_built_file(output / "kit")
    run = check_with_progress(content, config, plugins, baseline)
    if not run.ok:
        exit_with_report(run)
    written, folder = write_kit(output, language, kit_files(run.game, language)), output.as_posix()
    click.echo(f"Wrote {count(written, 'file')} to {folder}." if written else f"The kit in {folder} is up to date.")
