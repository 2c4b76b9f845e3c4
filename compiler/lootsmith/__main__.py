"""The `lootsmith` program, and `python -m lootsmith`."""

import gc
import os
import sys

from .cli import main


def run() -> None:
    """Run a command, and exit without freeing memory: for a big game, that takes a tenth of the build's time."""
    gc.disable()  # Only serve runs for long enough to need the collector, and it collects while it is idle.
    try:
        main(prog_name="lootsmith")
    except SystemExit as stop:  # Its traceback holds the command's results, so they are not freed on the way here.
        if not isinstance(stop.code, int):
            raise
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(stop.code)


if __name__ == "__main__":
    run()
