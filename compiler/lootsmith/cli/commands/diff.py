"""`lootsmith diff`: lists what changed between two versions of a game."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from ...base.errors import UsageError
from ..checking import check_with_progress, exit_with_report
from ..options import config_option, fight_options, format_option, output_file_option, plugin_option
from ..output import refuse_output_among_sources, write_output
from ..progress import ProgressDisplay

if TYPE_CHECKING:
    from ...analysis.differences import Entries
    from ...runtime._data.entries import Catalog

_FOLDER = click.Path(exists=True, path_type=Path)
_PARTLY_READ = "Some of the old content cannot be read, so changes to that part may be missing or wrong."


class _Version(NamedTuple):
    entries: "Entries"
    content: "Catalog"  # The same, as the runtime takes it.
    may_hold: Callable[[str], bool] | None = None  # If a file could not be read: whether an id may be in it.


@click.command()
@click.argument("old", type=_FOLDER)
@click.argument("new", type=_FOLDER)
@click.argument("content", nargs=-1, type=click.Path(path_type=Path))
@format_option("text", "markdown", "json")
@click.option("--fail-on-removed", is_flag=True, help="Fail if an id is gone and no entry lists it in formerIds.")
@click.option("--keep-going", is_flag=True, help="If a file of OLD cannot be read, compare the rest.")
@click.option("--simulate", is_flag=True, help="Play the scenarios in both, and show how their figures moved.")
@fight_options
@output_file_option
@config_option
@plugin_option
def diff(
    old: Path,
    new: Path,
    content: tuple[Path, ...],
    output_format: str,
    fail_on_removed: bool,
    keep_going: bool,
    simulate: bool,
    runs: int,
    seed: int,
    jobs: int | None,
    output: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
) -> None:
    """Show what changed in the flattened values. OLD and NEW are each a content folder or a build folder.

    With CONTENT, they are two copies of a project, and CONTENT names the content folder and the mods inside each.
    """
    from ...analysis.differences import compare
    from ...analysis.fights.comparison import compare_scenarios
    from ...analysis.fights.scenario import is_scenario
    from ...report import differences as report
    from ...report.fights.moves import moves_record, render_moves
    from ...report.machines import fit_job_summary
    from ...report.markup import Markdown, Text
    from ...report.text import sanitize

    if any(path.anchor for path in content):
        raise UsageError("CONTENT must be relative paths, since it is looked for inside both OLD and NEW.")
    old_layers = [old / path for path in content if (old / path).exists()] if content else [old]
    new_layers = [new / path for path in content] or [new]
    refuse_output_among_sources(output, [*old_layers, *new_layers, config, *plugins])
    before = _load(old_layers, config, (), keep_going)  # Today's rules need not hold for the old content.
    after = _load(new_layers, config, plugins, keep_going=False)
    differences = compare(before.entries, after.entries)
    if before.may_hold:
        click.echo(f"note: {_PARTLY_READ}", err=True)
        differences = [each for each in differences if each.status != "added" or not before.may_hold(each.id)]
    with ProgressDisplay() as progress:
        moves = compare_scenarios(before.content, after.content, runs, seed, jobs, progress) if simulate else []
    if simulate and not moves:
        click.echo("note: The new version has no scenarios to play.", err=True)
    if output_format == "markdown":  # The scenarios come first, since a long list of changes is cut short.
        warning = f"> {_PARTLY_READ}\n\n" if before.may_hold else ""
        scenarios = render_moves(moves, Markdown()) + "\n" if moves else ""
        write_output(fit_job_summary(warning + scenarios + report.render_markdown(differences)), output)
    elif output_format == "json":
        write_output(report.render_json(differences, {"scenarios": moves_record(moves)} if simulate else {}), output)
    else:
        write_output(report.render_text(differences) + ("\n" + render_moves(moves, Text()) if moves else ""), output)
    gone = [each for each in differences if each.status == "removed"] if fail_on_removed else []
    removed = [each for each in gone if not is_scenario(before.content, each.kind, each.id)]  # No save holds one.
    for each in removed:
        advice = f"Put it back, or add formerIds: [{each.id}] to the entry that takes its place."
        click.echo(sanitize(f"error: {each.kind}/{each.id} is gone, which would break saves. {advice}"), err=True)
    sys.exit(1 if removed else 0)


def _load(layers: list[Path], config: Path | None, plugins: tuple[Path, ...], keep_going: bool) -> _Version:
    """The flattened entries of a build folder, or of a content folder and its mods."""
    from ...analysis.content import ContentView
    from ...runtime._data import bundles

    if not layers:
        return _Version({}, {})
    if len(layers) == 1 and bundles.is_build(layers[0]):
        try:
            built = bundles.load(layers[0], allow_errors=True)
        except bundles.BundleError as error:
            raise UsageError(str(error)) from error
        return _Version(built, built)
    run = check_with_progress(tuple(layers), config, plugins)
    game = run.game
    if not game.was_read and not keep_going:  # Every entry of an unread file would seem to be added or removed.
        exit_with_report(run)
    entries = {kind: {key: entry.value for key, entry in row.items()} for kind, row in game.entries.items()}
    if not game.was_read:
        return _Version(entries, {}, lambda entry_id: game.stopped or game.may_exist(entry_id))
    if not run.ok:
        click.echo(f"note: {layers[0]} has errors, and its invalid values are left out. See lootsmith check.", err=True)
    return _Version(entries, game.cached(ContentView))
