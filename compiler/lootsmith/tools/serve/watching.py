"""Watches folders for changes."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles
from watchfiles._rust_notify import WatchfilesRustInternalError

from ...base.errors import UsageError

_TICK_MILLISECONDS = 200


def watch(folders: Sequence[Path], is_relevant: Callable[[Path], bool]) -> Iterator[bool]:
    """Yield whether a relevant file has changed, at each change and otherwise at a regular tick.

    The first value comes once the watch has started. A folder may be deleted, created again or replaced.
    """
    while True:
        try:
            yield from _watch_until_replaced(folders, is_relevant)
        except UnicodeEncodeError as error:
            raise UsageError(f"Cannot watch '{error.object}', since its name is not UTF-8. Rename it.") from error
        except (OSError, WatchfilesRustInternalError) as error:
            if not _is_temporary(error):
                advice = "Set WATCHFILES_FORCE_POLLING=1 to look for changes at intervals instead."
                raise UsageError(f"Cannot watch the content: {error}. {advice}") from error
            time.sleep(_TICK_MILLISECONDS / 1000)
            yield False


def _is_temporary(error: Exception) -> bool:
    """Whether a new watch will work: a folder went during the set-up, or one change could not be reported.

    watchfiles cannot report a name that is not UTF-8. It raises the same class when the system has no watcher to spare.
    """
    if isinstance(error, WatchfilesRustInternalError):
        return not str(error).startswith("Error creating")
    return isinstance(error, FileNotFoundError)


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
