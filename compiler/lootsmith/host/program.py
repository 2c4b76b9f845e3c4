"""Identifies the program that is running, so that no version takes another's results from the cache."""

import hashlib
import os
import sys
from contextlib import suppress

from .resources import PACKAGE, resource


def program_identity() -> list[object]:
    """Python, each installed library's version, and Lootsmith's own bytes, since a checkout changes under one version.

    It holds no paths or times, so the same program installed again, as on each run of CI, has the same identity.
    """
    libraries, files = [], hashlib.sha256()
    for folder in sys.path:
        with suppress(OSError):
            libraries += sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))  # noqa: PTH208
    for home in map(str, (PACKAGE, resource("schemas"), resource("templates"))):
        for top, folders, names in os.walk(home):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                # An editor may leave a link to nothing. A Path for each file would double the time.
                with suppress(OSError), open(f"{top}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    data = file.read()
                    files.update(ascii((top.removeprefix(home), name, len(data))).encode() + data)
    return [sys.version, sys.platform, libraries, files.hexdigest()]
