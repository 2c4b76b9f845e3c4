"""`lootsmith check` and `lootsmith build`."""

import sys
from pathlib import Path

import click

from ..base.errors import UsageError
from .progress import ProgressDisplay
from .shared import FILE, baseline_option, checked, config_option, content_argument, format_option, print_report

strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


@click.command()
@content_argument
@format_option("text", "json", "sarif", "github")
@strict_option
@baseline_option
@click.option("--write-baseline", type=FILE, help="Record today's findings in this file, for --baseline.")
@config_option
def check(
    content: tuple[Path, ...],
    style: str,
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
    result = checked(content, config, baseline, strict)
    if style == "text":
        print_report(result)
    else:
        from ..report import machines

        render = {"json": machines.render_json, "sarif": machines.render_sarif, "github": machines.render_github}[style]
        click.echo(render(result.findings) + (result._summary() if style == "github" else ""), nl=False)
    if write_baseline is None:
        sys.exit(0 if result.ok else 1)
    if not result._game.was_read or any(finding.hides_content for finding in result.findings):
        click.echo("No baseline was written, since some content could not be read. Fix that first.", err=True)
        sys.exit(1)
    from ..checks import baseline as baselines

    baselines.write_baseline(write_baseline, result.findings)
    click.echo(f"Recorded them in {write_baseline}. With --baseline, only new findings fail.", err=style != "text")


@click.command()
@content_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), default="build", help="Where to write. Default: build."
)
@click.option("--no-docs", is_flag=True, help="Leave out the encyclopedia.")
@click.option("--keep-going", is_flag=True, help="Write the output despite errors. The exit code is still 1.")
@strict_option
@baseline_option
@config_option
def build(
    content: tuple[Path, ...],
    output: Path,
    no_docs: bool,
    keep_going: bool,
    strict: bool,
    baseline: Path | None,
    config: Path | None,
) -> None:
    """Check the content, then write the bundles, the encyclopedia and the runtime.

    CONTENT is a folder or one file, and is 'content' by default. Further folders are mods, which patch the first.
    """
    from .. import api

    with ProgressDisplay() as progress:
        result = api.build(
            content,
            output,
            config=config,
            baseline=baseline,
            strict=strict,
            keep_going=keep_going,
            docs=not no_docs,
            _progress=progress,
        )
    print_report(result)
    if not result.written:
        click.echo("Nothing was written.")
    else:
        click.echo(f"Bundles: {output / 'data'}")
        if not no_docs:
            click.echo(f"Encyclopedia: {output / 'docs' / 'index.html'}")
    sys.exit(0 if result.ok else 1)
