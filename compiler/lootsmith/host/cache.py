"""Keeps results on the disk between runs, in the user's cache folder.

The cache only ever saves time. Whatever cannot be read from it counts as absent, and what cannot be written is dropped.
"""

import hashlib
import io
import os
import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar
from zipfile import ZipFile, ZipInfo

from .program import program_identity

T = TypeVar("T")

_MOST_BYTES = 512 * 2**20
_MOST_FILES = 1_000
_OUR_FILE = re.compile(r"[0-9a-f]{32}\.lootsmith-cache(\.[0-9a-f]+)?")  # The folder may hold the user's files too.

# The classes that a stored value may be made of: all of these modules' own, and those that are named.
_DATA_MODULES = {f"lootsmith.base.{name}" for name in ("codes", "findings", "model", "sheets")} | {"lootsmith.read.raw"}
_DATA_CLASSES = {
    "lootsmith.incremental.Outcome",
    "lootsmith.incremental.PageRecord",
    "lootsmith.read.files.FileContent",
    "lootsmith.site.changes.Fingerprints",
}


def is_cache_file(name: str) -> bool:
    return _OUR_FILE.fullmatch(name) is not None


def digest(*parts: object) -> str:
    """A name for plain values, which is the same in every run."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


class Packed(Generic[T]):
    """A value and its bytes. Only the bytes pass between processes, so a worker's result is pickled just once."""

    def __init__(self, value: T | None, data: bytes = b"") -> None:
        self._value, self._data = value, data

    def __reduce__(self) -> tuple[Any, ...]:
        return Packed, (None, self.data())

    def data(self) -> bytes:
        return self._data or pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL)

    def value(self) -> T:
        value: T = pickle.loads(self._data) if self._value is None else self._value
        return value


class Store:
    """One file of the cache, with values by key. It is a zip file, whose checksums show any damage."""

    def __init__(self, old: ZipFile | None = None, new: ZipFile | None = None) -> None:
        self._old, self._new = old, new
        self._used: set[str] = set()
        self._added: set[str] = set()

    def get(self, key: str, expected: type[T]) -> T | None:
        """None if there is no such value, or it is of another type."""
        with suppress(Exception):  # Damage can raise nearly anything.
            if self._old:
                value = _DataOnly(io.BytesIO(self._old.read(key))).load()
                if isinstance(value, expected):
                    self._used.add(key)
                    return value
        return None

    def keep(self, *keys: str) -> None:
        """Count these as used."""
        self._used.update(set(keys).intersection(self._old.namelist() if self._old else ()))

    def put(self, key: str, packed: Packed[Any]) -> None:
        if self._new and key not in self._added:
            try:
                self._new.writestr(ZipInfo(key), packed.data())
                self._added.add(key)
            except (OSError, RecursionError):
                self._new = None

    def mark(self, key: str) -> bool:
        """Leave a mark for the next run. True if the last run left the same."""
        mark = digest("seen", key)
        self.put(mark, Packed(True))
        return self.get(mark, bool) is not None

    def finish(self) -> bool:
        """Copy over the old values that were used. False if the old file should stay."""
        if not (self._new and self._added):
            return False
        for key in self._used - self._added:
            self._new.writestr(ZipInfo(key), self._old.read(key) if self._old else b"")
        self._new.close()
        return True


class Cache:
    """Without a folder, it keeps nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._program = digest(program_identity()) if folder else ""

    @contextmanager
    def store(self, *name: object) -> Iterator[Store]:
        """Open the store of this name. If the block adds to it, it then holds only what the block got and put."""
        if self.folder is None:
            yield Store()
            return
        path = self.folder / f"{digest(self._program, *name)}.lootsmith-cache"
        draft = path.with_name(f"{path.name}.{os.urandom(8).hex()}")
        old, new = _open(path, "r"), _open(draft, "x")
        try:
            yield (store := Store(old, new))
            with suppress(Exception):
                if store.finish():
                    _close(old)
                    draft.replace(path)
                    _trim(self.folder)
                else:
                    os.utime(path)
        finally:
            _close(old)
            _close(new)
            with suppress(OSError):
                draft.unlink()


NO_CACHE = Cache()


def user_cache() -> Cache:
    """In the folder that LOOTSMITH_CACHE names, or else where the system keeps a user's caches."""
    try:
        if not (name := os.environ.get("LOOTSMITH_CACHE")):
            from platformdirs import user_cache_dir

            name = user_cache_dir("lootsmith", appauthor=False)
        folder = Path(name).expanduser().resolve()
        folder.mkdir(0o700, parents=True, exist_ok=True)
        return Cache(folder)
    except (OSError, RuntimeError):  # The second is for a user with no home.
        return NO_CACHE


class _DataOnly(pickle.Unpickler):
    """Makes only classes that hold data, so that a file planted in the cache cannot name a function to call."""

    def find_class(self, module: str, name: str) -> Any:
        return _data_class(module, name)


@cache
def _data_class(module: str, name: str) -> type:
    if module in _DATA_MODULES or f"{module}.{name}" in _DATA_CLASSES:
        found = getattr(import_module(module), name)
        if isinstance(found, type) and found.__module__ == module:
            return found
    raise pickle.UnpicklingError(f"{module}.{name} is not data")


def _open(path: Path, mode: Any) -> ZipFile | None:
    with suppress(Exception):
        return ZipFile(path, mode)
    return None


def _close(file: ZipFile | None) -> None:
    with suppress(Exception):
        if file:
            file.close()


def _trim(folder: Path) -> None:
    """Delete the files that have gone unused for longest, until the rest are within the limits."""
    with os.scandir(folder) as found:
        files = [(each.stat(), Path(each)) for each in found if is_cache_file(each.name)]
    size = 0
    for number, (about, path) in enumerate(sorted(files, key=lambda file: -file[0].st_mtime_ns)):
        if size + about.st_size <= _MOST_BYTES and number < _MOST_FILES:
            size += about.st_size
        else:
            with suppress(OSError):
                path.unlink()
