"""`lootsmith build`: checks the content and writes the build folder."""

import sys
from pathlib import Path

import click

from ...host.cores import using_jobs
from ..checking import print_report
from ..options import (
    baseline_option,
    config_option,
    content_argument,
    jobs_option,
    no_cache_option,
    plugin_option,
    strict_option,
)
from ..progress import ProgressDisplay


def _output_folder(_context: click.Context, _parameter: click.Parameter, given: str) -> Path:
    """An empty name, which is what an unset shell variable gives, would be taken for the working folder."""
    if not given.strip():
        raise click.BadParameter("The name is empty. For the working folder, write a dot.")
    return Path(given)


@click.command()
@content_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    default="build",
    callback=_output_folder,
    help="Where to write. Default: build.",
)
@click.option("--no-docs", is_flag=True, help="Leave out the encyclopedia, and delete an earlier one.")
@click.option("--keep-going", is_flag=True, help="Write the output despite errors. The exit code is still 1.")
@strict_option
@baseline_option
@config_option
@plugin_option
@jobs_option
@no_cache_option
def build(
    content: tuple[Path, ...],
    output: Path,
    no_docs: bool,
    keep_going: bool,
    strict: bool,
    baseline: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
    jobs: int | None,
    no_cache: bool,
) -> None:
    """Check the content, then write the bundles, the encyclopedia and the runtime.

    CONTENT is a folder or one file, and is 'content' by default. Further folders are mods, which patch the first.
    """
    from ... import incremental

    job = incremental.Job(content, config, baseline, strict, plugins)
    with using_jobs(jobs), ProgressDisplay() as progress:
        run = incremental.build(job, output, keep_going, not no_docs, not no_cache, progress)
    print_report(run)
    if not run.written:
        click.echo("Nothing was written.")
    else:
        click.echo(f"Bundles: {(output / 'data').as_posix()}")
        if not no_docs:
            click.echo(f"Encyclopedia: {(output / 'docs' / 'index.html').as_posix()}")
    sys.exit(0 if run.ok else 1)
