"""`lootsmith export`: writes a kind as a table."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...base.errors import UsageError
from ...base.wording import count, listing
from ..checking import check_with_progress, exit_with_report
from ..options import FILE, baseline_option, config_option, content_argument, plugin_option
from ..output import refuse_built_file, refuse_output_among_sources

if TYPE_CHECKING:
    from ...tools.editing import Draft

_TWO_HOMES = (
    "The table is inside the content, so where tables are read each value now has two homes, which must agree. "
    "Delete what the table replaces, or use --fields with --move."
)


@click.command()
@click.argument("kind")
@content_argument
@click.option("-o", "--output", required=True, type=FILE, help="The table to write: .xlsx, .csv or .tsv.")
@click.option("--fields", metavar="NAMES", help="Only these fields, as they are written, such as cost,weight.")
@click.option("--move", is_flag=True, help="Take those fields out of the text files, so that the table is their home.")
@click.option("--keep-going", is_flag=True, help="Write the table despite errors. Invalid values are left out.")
@baseline_option
@config_option
@plugin_option
def export(
    kind: str,
    content: tuple[Path, ...],
    output: Path,
    fields: str | None,
    move: bool,
    keep_going: bool,
    baseline: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
) -> None:
    """Write a kind's entries as a spreadsheet that builds to the same bundle."""
    from ...host.writing import save_file
    from ...tools.editing import Draft
    from ...tools.export import export_entries, export_fields, file_writer, layer_of, refuse_lost_work
    from ...tools.lookup import find_kind

    if move and fields is None:
        raise UsageError("--move needs --fields, such as --fields cost,weight.")
    file_writer(output)  # A wrong ending is refused before the wait.
    refuse_built_file(output)
    if output.exists():  # A new table may join the content, but one that is there may have a designer's work in it.
        refuse_output_among_sources(output, [*content, baseline, config, *plugins])
    run = check_with_progress(content, config, plugins, baseline)
    if not run.ok and not (keep_going and run.game.was_read):
        exit_with_report(run)
    if not run.ok:
        click.echo("note: The content has errors, and invalid values are left out. See lootsmith check.", err=True)
    kind = find_kind(run.game, kind)
    refuse_lost_work(output, run.game.entries)
    if fields is None:
        exported = export_entries(run.game, kind, output)
    else:
        draft, names = Draft(run.game.project.folders, config), [name for name in fields.split(",") if name.strip()]
        if move:
            _move(draft, kind, names, output, config)
            return
        exported = export_fields(draft.game, draft.entries, kind, names, output)
    save_file(output, exported.data)
    click.echo(f"Wrote {count(exported.entries, 'entry', 'entries')} to {output.as_posix()}.")
    if layer_of(output, run.game) is not None:
        click.echo(f"note: {_TWO_HOMES}", err=True)


def _move(draft: "Draft", kind: str, names: list[str], output: Path, config: Path | None) -> None:
    from ...report.text import render_text, sanitize
    from ...tools.export import move_fields

    moved = move_fields(draft, kind, names, output, config)
    lines = [
        f"Moved {count(moved.values, 'value')} from {count(len(moved.files), 'file')} to {output.as_posix()}. "
        "The bundles are unchanged."
    ]
    if moved.other_tables:
        lines.append(f"Values that were in a table already stay there: {listing(moved.other_tables, 'and')}.")
    if moved.project_file:
        lines.append(f"Added tables = true to {moved.project_file}.")
    click.echo(render_text(moved.warnings) + "\n".join(map(sanitize, lines)))
