"""Watches folders for changes."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import watchfiles
from watchfiles._rust_notify import WatchfilesRustInternalError

_TICK_MILLISECONDS = 200


def watch(folders: Sequence[Path], is_relevant: Callable[[Path], bool]) -> Iterator[bool]:
    """Yield whether a relevant file has changed, at each change and otherwise at a regular tick.

    The first value comes once the watch has started. A folder may be deleted, created again or replaced.
    """
    while True:
        try:
            yield from _watch_until_replaced(folders, is_relevant)
        except FileNotFoundError:  # A folder went while the watch was being set up.
            time.sleep(_TICK_MILLISECONDS / 1000)
            yield False
        except (OSError, UnicodeEncodeError, WatchfilesRustInternalError):
            # The system has no watches to spare, or a name is not UTF-8, which ends a watch even if it is only read.
            yield from _poll(folders, is_relevant)


def _poll(folders: Sequence[Path], is_relevant: Callable[[Path], bool]) -> Iterator[bool]:
    """Compare the files' times and sizes at each tick. watchfiles' own polling also fails on a name not in UTF-8."""
    before = None
    while True:
        now = {}
        for top, inner, names in chain.from_iterable(map(os.walk, folders)):
            inner[:] = [name for name in inner if is_relevant(Path(top, name))]
            for path in filter(is_relevant, (Path(top, name) for name in names)):
                with suppress(OSError):
                    status = path.stat()
                    now[path] = status.st_mtime_ns, status.st_size
        yield now != before
        before = now
        time.sleep(_TICK_MILLISECONDS / 1000)


def _watch_until_replaced(folders: Sequence[Path], is_relevant: Callable[[Path], bool]) -> Iterator[bool]:
    """The system watches a folder and not its name, so another folder of that name needs a new watch."""
    states = _states(folders)
    # Windows does not finish deleting a folder while it is watched, so an empty one is only looked at on each tick.
    watched = [folder for folder, state in states.items() if not state.is_empty]
    batches = watchfiles.watch(
        *watched,
        watch_filter=lambda _change, path: is_relevant(Path(path)),
        step=15,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with closing(batches):
        for tick, changes in enumerate(batches):
            # A new folder is often given the inode of one just deleted, so comparing inodes is not enough.
            was_deleted = any((watchfiles.Change.deleted, str(folder)) in changes for folder in watched)
            if was_deleted or _states(folders) != states:
                return
            yield tick == 0 or bool(changes)  # A change before the first tick would have been missed.


class _FolderState(NamedTuple):
    device: int
    inode: int
    is_empty: bool


def _states(folders: Sequence[Path]) -> dict[Path, _FolderState]:
    """The state of each folder that exists."""
    found = {}
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            status = folder.stat()
            found[folder] = _FolderState(status.st_dev, status.st_ino, is_empty=not any(entries))
    return found
