"""Writes the files of a build that differ from the last build's, in a folder where they wait to be swapped in."""

import os
from contextlib import suppress
from pathlib import Path

from .build_record import Stamp, stamp


class Stage:
    """For one folder of a build. Workers may use it: they cannot write once the staging folder has been taken away."""

    def __init__(self, output: Path, staging: Path, folder: str) -> None:
        self._old = f"{output / folder}/" if (output / folder).exists() else ""
        self._staging, self._folder = staging, folder
        self._made: set[str] = {""}

    def put(self, name: str, data: bytes) -> Stamp | None:
        """Gives the stamp of the new file, or None if the output already has these bytes."""
        if self._old and holds(self._old + name, data):
            return None
        name = f"{self._folder}/{name}"
        self._make_folder(name.rpartition("/")[0])
        with open(f"{self._staging}/{name}", "wb") as file:  # noqa: PTH123  # A Path would cost as much as the writing.
            file.write(data)
        return stamp(os.lstat(file.name))

    def _make_folder(self, name: str) -> None:
        if name not in self._made:
            self._make_folder(name.rpartition("/")[0])
            (self._staging / name).mkdir(exist_ok=True)
            self._made.add(name)


def holds(path: str, data: bytes) -> bool:
    with suppress(OSError), open(path, "rb") as file:  # noqa: PTH123
        return file.read(len(data) + 1) == data
    return False
