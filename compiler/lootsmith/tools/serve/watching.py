"""Folders go in, and out comes a steady tick that says whether anything in them has changed."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

import watchfiles

_TICK_MILLISECONDS = 200


def ticks(folders: Sequence[Path], matters: Callable[[Path], bool]) -> Iterator[bool]:
    """The first tick comes once the watch has started. A folder may go missing, come back or be replaced."""
    while True:
        try:
            yield from _until_replaced(folders, matters)
        except FileNotFoundError:  # A folder went while the watch was being set up.
            time.sleep(_TICK_MILLISECONDS / 1000)
            yield False


def _until_replaced(folders: Sequence[Path], matters: Callable[[Path], bool]) -> Iterator[bool]:
    """The system watches a folder and not its name, so another folder of that name needs a new watch."""
    watched = _identities(folders)
    batches = watchfiles.watch(
        *watched,
        watch_filter=lambda _change, path: matters(Path(path)),
        step=15,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with closing(batches):
        for tick, changes in enumerate(batches):
            # A new folder is often given the number of one just deleted, so the numbers alone do not tell.
            was_deleted = any((watchfiles.Change.deleted, str(folder)) in changes for folder in watched)
            if was_deleted or _identities(folders) != watched:
                return
            yield tick == 0 or bool(changes)  # Nothing was watching before the first.


def _identities(folders: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    """The device and file number of each folder that exists."""
    found = {}
    for folder in folders:
        with suppress(OSError):
            status = folder.stat()
            found[folder] = status.st_dev, status.st_ino
    return found
