"""`lootsmith types`: prints typed definitions of the bundles."""

from pathlib import Path

import click

from ...emit.types import languages, render_types
from ..checking import check_with_progress, exit_with_report
from ..options import baseline_option, config_option, content_argument, output_file_option, plugin_option
from ..output import refuse_output_among_sources, write_output

_LANGUAGES = sorted(languages(), reverse=True)  # Reversed, so that the help lists typescript before csharp.


@click.command()
@click.argument("language", type=click.Choice(_LANGUAGES, case_sensitive=False))
@content_argument
@output_file_option
@baseline_option
@config_option
@plugin_option
def types(
    language: str,
    content: tuple[Path, ...],
    output: Path | None,
    baseline: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
) -> None:
    """Print typed definitions of the bundles, with every id, for a game in another language."""
    refuse_output_among_sources(output, [*content, baseline, config, *plugins])
    run = check_with_progress(content, config, plugins, baseline)
    if not run.ok:
        exit_with_report(run)
    write_output(render_types(run.game, language), output)
