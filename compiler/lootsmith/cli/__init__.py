"""The command line. Each command imports the compiler only when it runs, so that --help and roll start at once."""

from importlib import import_module
from typing import Any

import click

from ..base.errors import UsageError
from ..host.packages import module_names
from .streams import prepare_streams

_COMMANDS_PACKAGE = f"{__name__}.commands"


class _WrongUsage(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Loads the commands on demand, and reports a `UsageError` from any of them as a message, with exit code 2."""

    def main(self, *args: Any, **options: Any) -> Any:
        prepare_streams()
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return module_names(_COMMANDS_PACKAGE)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        # For an unknown name all are loaded, since click suggests the nearest of those that it has.
        for name in [cmd_name] if cmd_name in names else names:
            self.add_command(getattr(import_module(f"{_COMMANDS_PACKAGE}.{name}"), name))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            raise _WrongUsage(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lootsmith")
def main() -> None:
    """Compile a game's content files into checked JSON bundles and an encyclopedia.

    The exit code is 0 for no errors, 1 for faults in the content, and 2 for wrong usage.
    """
