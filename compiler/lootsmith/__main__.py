"""The `lootsmith` program, and `python -m lootsmith`."""

import gc
import os
import sys

_ABORTED = "\nAborted!\n"  # What click prints at Ctrl-C, once it is running.


def run() -> None:
    """Run a command, and exit without freeing memory: for a big game, that takes a tenth of the build's time."""
    gc.disable()  # Only serve runs for long enough to need the collector, and it collects while it is idle.
    sys.unraisablehook = _stop_if_interrupted
    try:
        from .cli import main  # Imported here, so that Ctrl-C during the import is caught.
        from .host.cores import using_jobs, usual_jobs

        with using_jobs(usual_jobs()):
            main(prog_name="lootsmith")
    except SystemExit as stop:  # Its traceback holds the command's results, so they are not freed on the way here.
        if not isinstance(stop.code, int):
            raise
        _exit(stop.code)
    except KeyboardInterrupt:
        _exit(1, _ABORTED)
    except RuntimeError as error:  # Python 3.11 wraps a Ctrl-C that comes while a class is being defined.
        if not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        _exit(1, _ABORTED)
    except OSError as error:
        # A command reports its own files' failures, so one without a name is from a standard stream.
        subject = "write the output" if error.filename is None else f"use '{error.filename}'"
        _exit(2, f"Error: Cannot {subject}: {error.strerror or error}.\n")


def _stop_if_interrupted(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python prints and then ignores a Ctrl-C that comes during a finalizer, and every import runs one."""
    if unraisable.exc_type is KeyboardInterrupt:
        _exit(1, _ABORTED)
    sys.__unraisablehook__(unraisable)


def _exit(code: int, message: str = "") -> None:
    try:
        sys.stderr.write(message)
        sys.stderr.flush()
        sys.stdout.flush()
    finally:  # If a stream has failed, there is nowhere left to say so.
        os._exit(code)


if __name__ == "__main__":
    run()
