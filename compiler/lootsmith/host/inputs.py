"""Takes stock of every file that a run could read, so that a later run can tell whether any has changed.

It goes by folders and knows nothing of what the files are for, so a new sort of input cannot be missed.
"""

import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from .build_record import Stamp, never_read, stamp
from .cache import is_cache_file
from .paths import BUILD_RECORD

_MOST_FILES = 20_000
_MOST_BYTES = 128 * 2**20  # A game's art may lie beside its data. Past this, the largest files go by size and times.
_COST_OF_OPENING = 2**14


class Inputs:
    """The files at or under some paths, other than those of builds, git and the cache."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = sorted({os.path.realpath(path) for path in paths})
        self._stamps = self._take_stamps()

    @cached_property
    def digests(self) -> dict[str, str]:
        """By real path, text that stands for what each file holds."""
        found, bytes_left = {}, _MOST_BYTES
        for path, (size, mode, *times) in sorted(self._stamps.items(), key=lambda each: (each[1][0], each[0])):
            bytes_left -= max(size, _COST_OF_OPENING)
            found[path] = f"{mode} {'' if stat.S_ISDIR(mode) else (size, times)}"
            with suppress(OSError):
                if stat.S_ISLNK(mode):
                    found[path] = f"link to {os.path.realpath(path)}"
                elif stat.S_ISREG(mode) and bytes_left >= 0:
                    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                        found[path] = hashlib.sha256(file.read()).hexdigest()
        return dict(sorted(found.items()))

    @property
    def is_complete(self) -> bool:
        return len(self._stamps) < _MOST_FILES

    def includes(self, paths: Iterable[Path]) -> bool:
        return all(os.path.realpath(path) in self._stamps for path in paths)

    def are_unchanged(self) -> bool:
        return self._take_stamps() == self._stamps

    def _take_stamps(self) -> dict[str, Stamp]:
        return dict(islice(self._walk(), _MOST_FILES))

    def _walk(self) -> Iterator[tuple[str, Stamp]]:
        waiting = list(self._paths)
        while waiting:
            path = waiting.pop()
            try:
                about = os.lstat(path)
                names = os.listdir(path) if stat.S_ISDIR(about.st_mode) else None  # noqa: PTH208
            except OSError as error:
                yield path, (-(error.errno or 0), 0, 0, 0)  # A size that no file has.
                continue
            if names is None:
                yield path, stamp(about)
                continue
            if BUILD_RECORD not in names or path in self._paths:  # So that making a build here is no change.
                yield path, (0, about.st_mode, 0, 0)
            left_out = never_read(names)
            inner = (name for name in names if name not in left_out and not is_cache_file(name))
            waiting += [os.path.join(path, name) for name in inner]  # noqa: PTH118
