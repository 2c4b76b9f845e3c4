"""Tells what a build folder holds: which files a build wrote, and whether they have been touched since."""

import json
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..base.errors import UsageError
from ..runtime._data.bundles import DATA
from .folder_swap import previous_name
from .paths import BUILD_RECORD, is_housekeeping

DOCS, SCHEMAS, RUNTIME = "docs", "schemas", "lootsmith_runtime"
FOLDERS = (DOCS, SCHEMAS, RUNTIME, DATA)  # In the order of swapping: a new runtime can read old bundles.
STAGING = ".lootsmith-staging"
LOCK = ".lootsmith-lock"
FALLBACK = f"{RUNTIME}.py"  # Python prefers a package, so this is imported only while the package is missing.
_WORKING = (BUILD_RECORD, FALLBACK, STAGING, *map(previous_name, FOLDERS))
_BYTECODE = re.compile(rf"{RUNTIME}/(.+/)?__pycache__/[^/]+\.pyc(\.\d+)?")

Stamp = tuple[int, int, int, int]  # Size, mode, mtime and ctime. There is one for each page, so it is a plain tuple.
Stamps = dict[str, Stamp]


def stamp(about: os.stat_result) -> Stamp:
    """Changes whenever a file is written. Outside Windows, it does so even if the file's time is then set back."""
    return about.st_size, about.st_mode, about.st_mtime_ns, about.st_ctime_ns


def never_read(names: Collection[str]) -> tuple[str, ...]:
    """Given all the names in a folder, those that are no run's input: git's own, and a build's."""
    return (".git", LOCK, *_WORKING, *FOLDERS) if BUILD_RECORD in names else (".git",)


def input_files(folder: Path) -> Iterator[Path]:
    """The files under a folder, less what is `never_read`."""
    for top, inner, names in os.walk(folder):
        left_out = never_read(names)
        inner[:] = [name for name in inner if name not in left_out]
        yield from (Path(top, name) for name in names if name not in left_out)


def output_stamps(output: Path) -> Stamps:
    """The stamp of everything in a build folder that would matter to a build. Empty if it cannot be listed."""
    try:
        found = {name: stamp((output / name).lstat()) for name in _WORKING if os.path.lexists(output / name)}
        for folder in FOLDERS:
            for name in list_files(output, folder):
                if not (is_kept(name) or is_disposable(name)):
                    found[name] = stamp(os.lstat(f"{output}/{name.rstrip('/')}"))
    except OSError:
        return {}
    return found


def is_built(path: Path) -> bool:
    """Whether a build wrote this file, or files in this folder below its own top."""
    path = Path(os.path.realpath(path))
    for top in path.parents:
        name = path.relative_to(top).as_posix()
        if name.partition("/")[0] in FOLDERS and os.path.isfile(top / BUILD_RECORD):  # noqa: PTH113  # It cannot raise.
            return any(f"{each}/".startswith(f"{name}/") for each in read_record(top))
    return False


def list_files(output: Path, folder: str) -> Iterator[str]:
    """Every file at or under a path. A link, and a folder of another program, is listed as one name with a trailing
    slash, so that it never counts as written by a build.
    """
    path = output / folder
    if path.is_symlink() or path.is_file() or (is_kept(f"{folder}/") and path.is_dir()):
        yield f"{folder}/"
    elif path.is_dir():
        with os.scandir(path) as found:
            for each in sorted(found, key=lambda each: each.name):
                if each.is_file(follow_symlinks=False):
                    yield f"{folder}/{each.name}"
                else:
                    yield from list_files(output, f"{folder}/{each.name}")


def read_record(output: Path) -> set[str]:
    try:
        return {name for name in json.loads((output / BUILD_RECORD).read_bytes())["files"] if not name.endswith("/")}
    except FileNotFoundError:
        return set()
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError(f"'{output / BUILD_RECORD}' is damaged. Delete the old build, and build again.") from error


def is_disposable(name: str) -> bool:
    return _BYTECODE.fullmatch(name) is not None


def is_kept(name: str) -> bool:
    return "/." in name or is_housekeeping(name.rpartition("/")[2])
