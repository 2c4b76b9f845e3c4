"""`lootsmith show`, `diff` and `types`: the commands that print something about the flattened entries."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..base.errors import UsageError
from .shared import baseline_option, checked, config_option, content_argument, format_option, print_report

if TYPE_CHECKING:
    from ..analysis.differences import Entries

_FOLDER = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("entry", metavar="KIND/ID")
@content_argument
@config_option
def show(entry: str, content: tuple[Path, ...], config: Path | None) -> None:
    """Show a flattened entry, where each value comes from, and what refers to it."""
    from ..report.entry import find_entry, render_entry
    from ..report.text import render_text

    result = checked(content, config)
    if not result._game.was_read:
        print_report(result, err=True)
        sys.exit(1)
    found = find_entry(result._game, entry)
    click.echo(render_entry(result._game, found), nl=False)
    places = {finding.place for finding in found.findings}  # These may be written in a parent.
    own = [each for each in result.findings if each.place in places or (each.kind, each.id) == (found.kind, found.id)]
    if own:
        click.echo(f"\n{render_text(own).rstrip()}")


@click.command()
@click.argument("old", type=_FOLDER)
@click.argument("new", type=_FOLDER)
@format_option("text", "markdown", "json")
@click.option("--fail-on-removed", is_flag=True, help="Fail if an id is gone and no entry lists it in formerIds.")
@config_option
def diff(old: Path, new: Path, style: str, fail_on_removed: bool, config: Path | None) -> None:
    """Show what changed in the flattened values. OLD and NEW are each a content folder or a build folder."""
    from ..analysis.differences import compare
    from ..report import differences as report
    from ..report.text import harmless

    differences = compare(_entries(old, config), _entries(new, config))
    render = {"text": report.render_text, "markdown": report.render_markdown, "json": report.render_json}[style]
    text = render(differences)
    click.echo(text if style == "text" else text.encode(), nl=False)
    removed = [each for each in differences if each.status == "removed"] if fail_on_removed else []
    for each in removed:
        advice = f"Put it back, or add formerIds: [{each.id}] to the entry that takes its place."
        click.echo(harmless(f"error: {each.kind}/{each.id} is gone, which would break saves. {advice}"), err=True)
    sys.exit(1 if removed else 0)


def _entries(folder: Path, config: Path | None) -> "Entries":
    from ..runtime._data import bundles

    if bundles.is_build(folder):
        try:
            return bundles.load(folder, allow_errors=True)
        except bundles.BundleError as error:
            raise UsageError(str(error)) from error
    result = checked((folder,), config)
    if not result._game.was_read:  # Every entry of an unread file would seem to be added or removed.
        print_report(result, err=True)
        sys.exit(1)
    if not result.ok:
        click.echo(f"note: {folder} has errors, and its invalid values are left out. See lootsmith check.", err=True)
    return {kind: {key: entry.value for key, entry in row.items()} for kind, row in result._game.entries.items()}


@click.command()
@click.argument("language", type=click.Choice(["typescript", "csharp"], case_sensitive=False))
@content_argument
@baseline_option
@config_option
def types(language: str, content: tuple[Path, ...], baseline: Path | None, config: Path | None) -> None:
    """Print typed definitions of the bundles, with every id, for a game in another language."""
    from ..emit.types import csharp, model, typescript

    result = checked(content, config, baseline)
    if not result.ok:
        print_report(result, err=True)
        sys.exit(1)
    render = typescript.render if language == "typescript" else csharp.render
    click.echo(render(model.describe(result._game)).encode(), nl=False)
