"""`lootsmith check`: reports the findings, and can record them as a baseline."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from ...base.errors import UsageError
from ...host.cores import using_jobs
from ..checking import print_report
from ..options import (
    FILE,
    baseline_option,
    config_option,
    content_argument,
    format_option,
    jobs_option,
    no_cache_option,
    output_file_option,
    plugin_option,
    strict_option,
)
from ..output import refuse_built_file, refuse_output_among_sources, write_output
from ..progress import ProgressDisplay


@click.command()
@content_argument
@format_option("text", "json", "sarif", "github")
@output_file_option
@strict_option
@baseline_option
@click.option("--write-baseline", type=FILE, help="Record today's findings in this file, for --baseline.")
@config_option
@plugin_option
@jobs_option
@no_cache_option
def check(
    content: tuple[Path, ...],
    output_format: str,
    output: Path | None,
    strict: bool,
    baseline: Path | None,
    write_baseline: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
    jobs: int | None,
    no_cache: bool,
) -> None:
    """Report every mistake in the content.

    CONTENT is a folder or one file, and is 'content' by default. Further folders are mods, which patch the first.
    """
    if baseline and write_baseline:
        raise UsageError("Give --baseline or --write-baseline, but not both.")
    refuse_output_among_sources(output, [*content, baseline, write_baseline, config, *plugins])
    refuse_built_file(write_baseline)
    from ... import incremental

    with using_jobs(jobs), ProgressDisplay() as progress:
        run = incremental.check(incremental.Job(content, config, baseline, strict, plugins), not no_cache, progress)
    if output_format == "text" and output is None:
        print_report(run)
    else:
        from ...base.findings import Finding
        from ...report import machines, text

        renderers: dict[str, Callable[[Sequence[Finding]], str]] = {
            "text": text.render_text,
            "json": machines.render_json,
            "sarif": partial(machines.render_sarif, plugin_codes=run.plugin_codes),
            "github": machines.render_github,
        }
        summary = run.summary() if output_format in ("text", "github") else ""
        write_output(renderers[output_format](run.findings) + summary, output)
        if output_format == "sarif" and (note := machines.sarif_limit_note(run.findings)):
            click.echo(f"note: {note}", err=True)
    if write_baseline is None:
        sys.exit(0 if run.ok else 1)
    if not run.was_read or any(finding.hides_content for finding in run.findings):
        click.echo(
            "No baseline was written, since some content could not be read or checked. Fix that first.", err=True
        )
        sys.exit(1)
    from ...checks import baseline as baselines

    baselines.write_baseline(write_baseline, run.findings, run.plugin_codes)
    click.echo(
        f"Recorded them in {write_baseline}. With --baseline, only new findings fail.", err=output_format != "text"
    )
