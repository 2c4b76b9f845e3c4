"""`lootsmith rename`: changes an id and every reference to it."""

import sys
from pathlib import Path

import click

from ..checking import exit_with_report, print_findings
from ..options import config_option, content_argument, plugin_option
from ..progress import ProgressDisplay


@click.command()
@click.argument("entry", metavar="KIND/OLD")
@click.argument("new")
@content_argument
@click.option("--dry-run", is_flag=True, help="List the changes, and make none.")
@config_option
@plugin_option
def rename(
    entry: str, new: str, content: tuple[Path, ...], dry_run: bool, config: Path | None, plugins: tuple[Path, ...]
) -> None:
    """Change an id and every reference to it, and list the old one in formerIds."""
    from ... import driver
    from ...base.findings import Unreadable
    from ...checks.plugins.running import load_rules
    from ...tools.editing import Draft
    from ...tools.rename import describe, plan_rename

    folders = [driver.content_folder(each) for each in content]
    try:
        rules = load_rules(plugins)
    except Unreadable as error:
        exit_with_report(driver.failed_to_start(folders, error.finding))
    with ProgressDisplay() as progress:
        draft = Draft(folders, config, progress, rules)
        plan = plan_rename(draft, config, entry, new) if draft.game.was_read else None
    if plan is None:
        click.echo("Nothing was changed, since a file that cannot be read may name the entry.\n", err=True)
        exit_with_report(driver.check(content, config=config, plugins=plugins))
    if plan.obstacles:
        print_findings(plan.obstacles, err=True, all_places=True)
        click.echo("Nothing was changed.", err=True)
        sys.exit(1)
    if not dry_run:
        draft.save()
    print_findings(plan.doubts, all_places=True)
    click.echo(describe(plan, is_saved=not dry_run), nl=False)
