"""Writes a build folder so that, whenever the process dies, `load` finds a whole build in it: the old or the new.

Everything is written to a staging folder first and then moved in, under a lock. A record lists what builds have
written, and nothing that it does not list is ever replaced or deleted.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from filelock import FileLock

from ..base.errors import UsageError
from ..runtime._data.bundles import DATA, PREVIOUS_DATA
from .paths import BUILD_RECORD

DOCS, SCHEMAS, RUNTIME = "docs", "schemas", "lootsmith_runtime"
_STAGING = ".lootsmith-staging"
_LOCK = ".lootsmith-lock"


def write_build(output: Path, folders: Mapping[str, Iterable[tuple[str, bytes]]]) -> None:
    """Write each folder's files. Without a new encyclopedia, an earlier one is deleted as stale."""
    try:
        output.mkdir(parents=True, exist_ok=True)
        if (output / _LOCK).is_symlink() or (output / _STAGING).is_symlink():
            raise UsageError(f"'{output}' has a link in place of Lootsmith's working files. Delete that link.")
        with FileLock(output / _LOCK):
            try:
                _replace_build(output, folders)
            finally:
                shutil.rmtree(output / _STAGING, ignore_errors=True)
    except OSError as error:
        raise UsageError(
            f"Cannot write to '{output}': {error.strerror or error}. Any earlier build is whole."
        ) from error


def _replace_build(output: Path, folders: Mapping[str, Iterable[tuple[str, bytes]]]) -> None:
    staging = output / _STAGING
    recorded = _read_record(output)
    replaced = {*folders, *([DOCS] if any(name.startswith(f"{DOCS}/") for name in recorded) else [])}
    for folder in sorted({*replaced, PREVIOUS_DATA}):
        for name in _list_files(output, folder):
            if name.replace(PREVIOUS_DATA, DATA, 1) not in recorded:
                raise UsageError(
                    f"'{output / name}' was not written by Lootsmith, so this build will not replace it. "
                    "Move it away, or choose another folder with -o."
                )
    shutil.rmtree(staging, ignore_errors=True)
    written = {name for folder, files in folders.items() for name in _stage(staging, folder, files)}
    _write_record(output, recorded | written)
    _swap_runtime(output, written)
    for folder in sorted(replaced - {DATA, RUNTIME}):
        _move_if_exists(output / folder, staging / f"old-{folder}")
        _move_if_exists(staging / folder, output / folder)
    if (output / DATA).exists():
        _move_if_exists(output / PREVIOUS_DATA, staging / "older-data")
        _move_if_exists(output / DATA, output / PREVIOUS_DATA)
    _move_if_exists(staging / DATA, output / DATA)
    _move_if_exists(output / PREVIOUS_DATA, staging / "old-data")
    _write_record(output, written)


def _stage(staging: Path, folder: str, files: Iterable[tuple[str, bytes]]) -> Iterator[str]:
    created, top = set(), staging / folder
    for name, data in files:
        if (parent := name.rpartition("/")[0]) not in created:
            (top / parent).mkdir(parents=True, exist_ok=True)
            created.add(parent)
        with open(f"{top}/{name}", "wb") as file:  # noqa: PTH123  # A Path for each page costs as much as writing it.
            file.write(data)
        yield f"{folder}/{name}"


def _swap_runtime(output: Path, written: set[str]) -> None:
    """Replace the runtime file by file, since a game has no other place to import it from meanwhile.

    New modules go in first and stale ones are deleted last, so that no module imports a file that is missing.
    """
    existing = set(_list_files(output, RUNTIME))
    names = {name for name in written if name.startswith(f"{RUNTIME}/")}
    for name in (*sorted(names - existing), *sorted(names & existing)):
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / _STAGING / name).replace(output / name)
    for name in existing - names:
        _delete_module(output / name)


def _delete_module(path: Path) -> None:
    """Delete a module, its cached bytecode, and the folders that this leaves empty."""
    path.unlink()
    cache = path.with_name("__pycache__")
    if not cache.is_symlink():
        for bytecode in cache.glob(f"{path.stem}.*.pyc"):
            bytecode.unlink(missing_ok=True)
    for folder in (cache, *takewhile(lambda parent: parent.name != RUNTIME, path.parents)):
        with suppress(OSError):  # It is not empty.
            folder.rmdir()


def _move_if_exists(old: Path, new: Path) -> None:
    if old.exists():
        old.rename(new)


def _list_files(output: Path, folder: str) -> Iterator[str]:
    """Every file at or under a path. A link gets a trailing slash, so that it never counts as written by a build."""
    path = output / folder
    if path.is_symlink() or path.is_file():
        yield f"{folder}/"
    elif path.is_dir():
        with os.scandir(path) as found:
            for each in sorted(found, key=lambda each: each.name):
                if each.is_file(follow_symlinks=False):
                    yield f"{folder}/{each.name}"
                elif each.name != "__pycache__":
                    yield from _list_files(output, f"{folder}/{each.name}")


def _read_record(output: Path) -> set[str]:
    try:
        return {name for name in json.loads((output / BUILD_RECORD).read_bytes())["files"] if not name.endswith("/")}
    except FileNotFoundError:
        return set()
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError(f"'{output / BUILD_RECORD}' is damaged. Delete the old build, and build again.") from error


def _write_record(output: Path, names: set[str]) -> None:
    draft = output / _STAGING / BUILD_RECORD
    draft.write_bytes(json.dumps({"files": sorted(names)}, indent=0).encode())
    draft.replace(output / BUILD_RECORD)
