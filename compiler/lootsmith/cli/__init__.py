"""The command line. Each command imports the compiler only when it runs, so that --help and roll start at once."""

import io
import sys
from typing import Any

import click

from ..base.errors import UsageError
from ..host.packages import modules


class _WrongUsage(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Reports a `UsageError` from any command as a message, with exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            raise _WrongUsage(str(error)) from error


@click.group(
    cls=_Commands,
    commands=[getattr(module, module.__name__.rpartition(".")[2]) for module in modules(f"{__name__}.commands")],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lootsmith")
def main() -> None:
    """Compile a game's XML, YAML, JSON and INI into checked JSON bundles and an encyclopedia.

    The exit code is 0 for no errors, 1 for faults in the content, and 2 for wrong usage.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Content can hold any character, and a console cannot.
