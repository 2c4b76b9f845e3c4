"""Sets up standard output and standard error, so that they behave alike on every system."""

import io
import os
import sys


def prepare_streams() -> None:
    # Python gives None for a stream that was closed. Output then fails as on a full disk, and messages are dropped.
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write its legacy code page to a pipe or file. A terminal may lack some characters.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # The old console shows colour codes as text until it is told to obey them.
