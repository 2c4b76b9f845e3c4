"""`lootsmith types`: prints typed definitions of the bundles."""

from pathlib import Path

import click

from ...emit.types import languages, render_types
from ..checking import check_with_progress, exit_with_report
from ..options import baseline_option, config_option, content_argument

_LANGUAGES = sorted(languages(), reverse=True)  # Reversed, so that the help lists typescript before csharp.


@click.command()
@click.argument("language", type=click.Choice(_LANGUAGES, case_sensitive=False))
@content_argument
@baseline_option
@config_option
def types(language: str, content: tuple[Path, ...], baseline: Path | None, config: Path | None) -> None:
    """Print typed definitions of the bundles, with every id, for a game in another language."""
    run = check_with_progress(content, config, baseline)
    if not run.ok:
        exit_with_report(run)
    click.echo(render_types(run.game, language).encode(), nl=False)
