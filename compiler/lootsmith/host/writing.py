"""Moves and saves files so that a failure leaves the old file whole."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from ..base.errors import UsageError

_RETRY_DELAYS = [0.01 * 2**attempt for attempt in range(9)]  # Seconds, about five in all.


def move(source: Path, target: Path) -> None:
    """Rename a file or folder. Windows refuses that while a scanner or indexer has a file open, so it is retried."""
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(delay)
    source.replace(target)


def save_file(path: Path, data: bytes) -> None:
    """Create or replace a file that the user named. Raises `UsageError` if that fails."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe, which must not be replaced.
            path.write_bytes(data)
        else:
            _replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise UsageError(f"Cannot write '{path}': {error.strerror}.") from error


def _replace_file(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)
