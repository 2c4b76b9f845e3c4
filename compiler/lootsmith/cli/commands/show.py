"""`lootsmith show`: prints one flattened entry."""

from pathlib import Path

import click

from ..checking import check_with_progress, exit_with_report
from ..options import config_option, content_argument, plugin_option


@click.command()
@click.argument("entry", metavar="KIND/ID")
@content_argument
@config_option
@plugin_option
def show(entry: str, content: tuple[Path, ...], config: Path | None, plugins: tuple[Path, ...]) -> None:
    """Show a flattened entry, where each value comes from, and what refers to it."""
    from ...report.entry import render_entry
    from ...report.text import render_text
    from ...tools.lookup import find_entry

    run = check_with_progress(content, config, plugins)
    if not run.game.was_read:
        exit_with_report(run)
    found = find_entry(run.game, entry)
    click.echo(render_entry(run.game, found), nl=False)
    places = {finding.place for finding in found.findings}  # These may be written in a parent.
    findings = [each for each in run.findings if each.place in places or (each.kind, each.id) == (found.kind, found.id)]
    if findings:
        click.echo(f"\n{render_text(findings).rstrip()}")
