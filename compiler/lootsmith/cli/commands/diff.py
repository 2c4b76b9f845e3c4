"""`lootsmith diff`: lists what changed between two versions of a game."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...base.errors import UsageError
from ..checking import check_with_progress, exit_with_report
from ..options import config_option, format_option

if TYPE_CHECKING:
    from ...analysis.differences import Entries

_FOLDER = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("old", type=_FOLDER)
@click.argument("new", type=_FOLDER)
@format_option("text", "markdown", "json")
@click.option("--fail-on-removed", is_flag=True, help="Fail if an id is gone and no entry lists it in formerIds.")
@config_option
def diff(old: Path, new: Path, output_format: str, fail_on_removed: bool, config: Path | None) -> None:
    """Show what changed in the flattened values. OLD and NEW are each a content folder or a build folder."""
    from ...analysis.differences import compare
    from ...report import differences as report
    from ...report.text import sanitize

    differences = compare(_load_entries(old, config), _load_entries(new, config))
    render = {"text": report.render_text, "markdown": report.render_markdown, "json": report.render_json}[output_format]
    text = render(differences)
    click.echo(text if output_format == "text" else text.encode(), nl=False)
    removed = [each for each in differences if each.status == "removed"] if fail_on_removed else []
    for each in removed:
        advice = f"Put it back, or add formerIds: [{each.id}] to the entry that takes its place."
        click.echo(sanitize(f"error: {each.kind}/{each.id} is gone, which would break saves. {advice}"), err=True)
    sys.exit(1 if removed else 0)


def _load_entries(folder: Path, config: Path | None) -> "Entries":
    """The flattened entries of a build folder or a content folder."""
    from ...runtime._data import bundles

    if bundles.is_build(folder):
        try:
            return bundles.load(folder, allow_errors=True)
        except bundles.BundleError as error:
            raise UsageError(str(error)) from error
    run = check_with_progress((folder,), config)
    if not run.game.was_read:  # Every entry of an unread file would seem to be added or removed.
        exit_with_report(run)
    if not run.ok:
        click.echo(f"note: {folder} has errors, and its invalid values are left out. See lootsmith check.", err=True)
    return {kind: {key: entry.value for key, entry in row.items()} for kind, row in run.game.entries.items()}
