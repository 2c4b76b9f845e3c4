"""`lootsmith check` and `lootsmith build`."""

import json
import sys
from pathlib import Path

import click

from .progress import ProgressDisplay
from .shared import config_option, content_argument, print_report

strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


@click.command()
@content_argument
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", help="How to print findings.")
@strict_option
@config_option
def check(content: tuple[Path, ...], style: str, strict: bool, config: Path | None) -> None:
    """Report every mistake in the content.

    CONTENT is a folder or one file, and is 'content' by default. Further folders are mods, which patch the first.
    """
    from .. import api

    with ProgressDisplay() as progress:
        result = api.check(content, config=config, strict=strict, _progress=progress)
    if style == "json":
        rows = ",\n".join(json.dumps(finding.to_json()) for finding in result.findings)
        click.echo(f"[\n{rows}\n]" if rows else "[]")
    else:
        print_report(result)
    sys.exit(0 if result.ok else 1)


@click.command()
@content_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), default="build", help="Where to write. Default: build."
)
@click.option("--no-docs", is_flag=True, help="Leave out the encyclopedia.")
@click.option("--keep-going", is_flag=True, help="Write the output despite errors. The exit code is still 1.")
@strict_option
@config_option
def build(
    content: tuple[Path, ...], output: Path, no_docs: bool, keep_going: bool, strict: bool, config: Path | None
) -> None:
    """Check the content, then write the bundles, the encyclopedia and the runtime.

    CONTENT is a folder or one file, and is 'content' by default. Further folders are mods, which patch the first.
    """
    from .. import api

    with ProgressDisplay() as progress:
        result = api.build(
            content, output, config=config, strict=strict, keep_going=keep_going, docs=not no_docs, _progress=progress
        )
    print_report(result)
    if not result.written:
        click.echo("Nothing was written.")
    else:
        click.echo(f"Bundles: {output / 'data'}")
        if not no_docs:
            click.echo(f"Encyclopedia: {output / 'docs' / 'index.html'}")
    sys.exit(0 if result.ok else 1)
