"""`lootsmith check`: reports the findings, and can record them as a baseline."""

import sys
from pathlib import Path

import click

from ...base.errors import UsageError
from ..checking import check_with_progress, print_report
from ..options import FILE, baseline_option, config_option, content_argument, format_option, strict_option


@click.command()
@content_argument
@format_option("text", "json", "sarif", "github")
@strict_option
@baseline_option
@click.option("--write-baseline", type=FILE, help="Record today's findings in this file, for --baseline.")
@config_option
def check(
    content: tuple[Path, ...],
    output_format: str,
    strict: bool,
    baseline: Path | None,
    write_baseline: Path | None,
    config: Path | None,
) -> None:
    """Report every mistake in the content.

    CONTENT is a folder or one file, and is 'content' by default. Further folders are mods, which patch the first.
    """
    if baseline and write_baseline:
        raise UsageError("Give --baseline or --write-baseline, but not both.")
    run = check_with_progress(content, config, baseline, strict)
    if output_format == "text":
        print_report(run)
    else:
        from ...report import machines

        renderers = {"json": machines.render_json, "sarif": machines.render_sarif, "github": machines.render_github}
        summary = run.summary() if output_format == "github" else ""
        click.echo(renderers[output_format](run.findings) + summary, nl=False)
    if write_baseline is None:
        sys.exit(0 if run.ok else 1)
    if not run.game.was_read or any(finding.hides_content for finding in run.findings):
        click.echo("No baseline was written, since some content could not be read. Fix that first.", err=True)
        sys.exit(1)
    from ...checks import baseline as baselines

    baselines.write_baseline(write_baseline, run.findings)
    click.echo(
        f"Recorded them in {write_baseline}. With --baseline, only new findings fail.", err=output_format != "text"
    )
