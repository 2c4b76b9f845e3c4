"""Sends a command's result to standard output, or to the file that `-o` names."""

from collections.abc import Iterable
from pathlib import Path

import click

from ..base.errors import UsageError


def refuse_output_among_sources(output: Path | None, sources: Iterable[Path | None]) -> None:
    """Refuse a file that would replace one of the command's inputs, or be read as one by the next run."""
    if output is None:
        return
    from ..host.paths import content_folder, is_inside
    from ..read.formats import content_suffixes

    refuse_built_file(output)
    is_data = output.suffix.lower() in (*content_suffixes(), ".toml", ".xsd")
    for source in (content_folder(path) for path in sources if path and path.exists()):
        if is_inside(output, source) and (is_data or source.is_file()):
            raise UsageError(f"'{output}' is among the files that this command reads. Choose another with -o.")


def refuse_built_file(output: Path | None) -> None:
    from ..host.build_record import is_built

    if output is not None and is_built(output):
        raise UsageError(f"'{output}' is part of a build, which writing to it would damage. Choose another file.")


def write_output(text: str, output: Path | None) -> None:
    """Write UTF-8, with the same line ends on every system."""
    from ..host.writing import save_file

    data = text.encode(errors="backslashreplace")
    if output is None:
        click.echo(data, nl=False)
    else:
        save_file(output, data)
