"""`lootsmith serve`: serves the encyclopedia and updates it on each save."""

from contextlib import suppress
from pathlib import Path

import click

from ..checking import print_report
from ..options import baseline_option, config_option, content_argument, plugin_option


@click.command()
@content_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. With 0, any free port.")
@baseline_option
@config_option
@plugin_option
def serve(
    content: tuple[Path, ...], port: int, baseline: Path | None, config: Path | None, plugins: tuple[Path, ...]
) -> None:
    """Show the encyclopedia on this computer, and keep it up to date as files are saved."""
    from ...tools.serve import serve_preview
    from ...tools.serve.preview import Preview

    def announce(address: str) -> None:
        click.echo(f"The encyclopedia is at {address} (press Ctrl+C to stop).")

    with suppress(KeyboardInterrupt):
        serve_preview(Preview(content, config, baseline, plugins), port, announce, print_report)
