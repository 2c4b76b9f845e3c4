"""Writes a build folder so that, whatever fails, a game finds a whole runtime and whole bundles in it.

Everything is written to a staging folder first and then swapped in, under a lock. A record lists what builds have
written, and nothing that it does not list is ever replaced or deleted, except the runtime's cached bytecode.
"""

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from ..base.errors import UsageError
from ..runtime._data.bundles import DATA
from .folder_swap import discard_previous, previous_name, restore_previous, swap_folders
from .paths import BUILD_RECORD, is_housekeeping
from .writing import move

DOCS, SCHEMAS, RUNTIME = "docs", "schemas", "lootsmith_runtime"
_FOLDERS = (DOCS, SCHEMAS, RUNTIME, DATA)  # In the order of swapping: a new runtime can read old bundles.
_STAGING = ".lootsmith-staging"
_LOCK = ".lootsmith-lock"
_BYTECODE = re.compile(rf"{RUNTIME}/(.+/)?__pycache__/[^/]+\.pyc(\.\d+)?")

# Python prefers a package to a module of the same name, so this is imported only while the package is missing.
_FALLBACK = f"{RUNTIME}.py"
_FALLBACK_SOURCE = f'''\
"""Imports the previous runtime while a build replaces it. The next build to finish deletes this file."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

spec = spec_from_file_location(__name__, Path(__file__).with_name("{previous_name(RUNTIME)}") / "__init__.py")
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''

Folders = Mapping[str, Iterable[tuple[str, bytes]]]


def write_build(output: Path, folders: Folders) -> None:
    """Write each folder's files. Without a new encyclopedia, an earlier one is deleted as stale."""
    try:
        _refuse_unusable_folder(output)
        output.mkdir(parents=True, exist_ok=True)
        if (output / _LOCK).is_symlink() or (output / _STAGING).is_symlink():
            raise UsageError(f"'{output}' has a link in place of Lootsmith's working files. Delete that link.")
        with FileLock(output / _LOCK):
            shutil.rmtree(output / _STAGING, ignore_errors=True)
            try:
                # A folder of its own, since Windows cannot delete an earlier build's leftovers while they are open.
                _replace_build(output, output / _STAGING / secrets.token_hex(3), folders)
            finally:
                shutil.rmtree(output / _STAGING, ignore_errors=True)
    except OSError as error:
        raise UsageError(_failure_message(output, error)) from error


def is_built(path: Path) -> bool:
    """Whether a build wrote this file, or files in this folder below its own top."""
    path = Path(os.path.realpath(path))
    for top in path.parents:
        name = path.relative_to(top).as_posix()
        if name.partition("/")[0] in _FOLDERS and os.path.isfile(top / BUILD_RECORD):  # noqa: PTH113  # It cannot raise.
            return any(f"{each}/".startswith(f"{name}/") for each in _read_record(top))
    return False


def _refuse_unusable_folder(output: Path) -> None:
    for path in (output, *output.parents):
        if path.is_file():
            raise UsageError(f"'{path}' is a file, and a build needs a folder. Choose another with -o.")
        if is_built(path):
            raise UsageError(
                f"'{path}' is part of another build. Give -o the top of that build, or a folder outside it."
            )


def _replace_build(output: Path, staging: Path, folders: Folders) -> None:
    recorded = _read_record(output)
    has_old_docs = any(name.startswith(f"{DOCS}/") for name in recorded)
    replaced = [folder for folder in _FOLDERS if folder in folders or (folder == DOCS and has_old_docs)]
    for folder in replaced:  # Before the slow part, so that a refusal is quick.
        _files_to_keep(output, folder, recorded)
        _files_to_keep(output, folder, recorded, previous_name(folder))
    if os.path.lexists(output / _FALLBACK) and _FALLBACK not in recorded:
        raise _not_ours(output / _FALLBACK)
    restore_previous(output, replaced)
    discard_previous(output, staging / "left-over", replaced)

    written = {name for folder, files in folders.items() for name in _stage(staging, folder, files)}
    changed = [folder for folder in replaced if folder != RUNTIME or not _has_same_runtime(output, staging)]
    for folder in changed:
        for name in _files_to_keep(output, folder, recorded):
            if name in written:
                raise _not_ours(output / name)
            _copy_to_staging(output, staging, name)

    _write_record(output, staging, {*recorded, *written, _FALLBACK})
    try:
        if RUNTIME in changed and (output / RUNTIME).exists():
            _write_file(output, staging, _FALLBACK, _FALLBACK_SOURCE)
        swap_folders(output, staging, changed)
    except BaseException:
        if not _left_aside(output):
            _finish(output, staging, replaced, recorded | {name for name in written if (output / name).exists()})
        raise
    _finish(output, staging, replaced, written)


def _finish(output: Path, staging: Path, folders: list[str], names: set[str]) -> None:
    """Clear up after a swap, and record the files that remain. If that fails, the next build does it."""
    with suppress(OSError):
        (output / _FALLBACK).unlink(missing_ok=True)
        discard_previous(output, staging / "replaced", folders)
        _write_record(output, staging, names)


def _stage(staging: Path, folder: str, files: Iterable[tuple[str, bytes]]) -> Iterator[str]:
    created, top = set(), staging / folder
    for name, data in files:
        if (parent := name.rpartition("/")[0]) not in created:
            (top / parent).mkdir(parents=True, exist_ok=True)
            created.add(parent)
        with open(f"{top}/{name}", "wb") as file:  # noqa: PTH123  # A Path for each page costs as much as writing it.
            file.write(data)
        yield f"{folder}/{name}"


def _has_same_runtime(output: Path, staging: Path) -> bool:
    """The runtime changes only with Lootsmith's version. Until then it is left alone, as a game may be importing it."""

    def modules(top: Path) -> dict[str, bytes]:
        names = _list_files(top, RUNTIME)
        return {name: (top / name).read_bytes() for name in names if not _is_disposable(name) and not _is_kept(name)}

    return modules(output) == modules(staging)


def _files_to_keep(output: Path, folder: str, recorded: set[str], found_in: str = "") -> list[str]:
    """The housekeeping files in a folder, or in the place that it was moved to. Any other stranger is refused."""
    found_in, kept = found_in or folder, []
    for found in _list_files(output, found_in):
        name = folder + found.removeprefix(found_in)
        if name not in recorded and not _is_disposable(name):
            if not _is_kept(name):
                raise _not_ours(output / found)
            kept.append(name)
    return kept


def _is_disposable(name: str) -> bool:
    return _BYTECODE.fullmatch(name) is not None


def _is_kept(name: str) -> bool:
    _, *folders, file = name.split("/")
    return is_housekeeping(file) or any(folder.startswith(".") for folder in folders)


def _copy_to_staging(output: Path, staging: Path, name: str) -> None:
    (staging / name).parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):  # The program that owns it has just deleted it.
        if (output / name).is_dir() and not (output / name).is_symlink():
            (staging / name).mkdir(exist_ok=True)
        else:
            shutil.copy2(output / name, staging / name, follow_symlinks=False)


def _list_files(output: Path, folder: str) -> Iterator[str]:
    """Every file at or under a path, and every folder of another program, since git needs even its empty ones.
    A link or a folder gets a trailing slash, so that it never counts as written by a build.
    """
    path = output / folder
    if path.is_symlink() or path.is_file():
        yield f"{folder}/"
    elif path.is_dir():
        if _is_kept(f"{folder}/"):
            yield f"{folder}/"
        with os.scandir(path) as found:
            for each in sorted(found, key=lambda each: each.name):
                if each.is_file(follow_symlinks=False):
                    yield f"{folder}/{each.name}"
                else:
                    yield from _list_files(output, f"{folder}/{each.name}")


def _read_record(output: Path) -> set[str]:
    try:
        return {name for name in json.loads((output / BUILD_RECORD).read_bytes())["files"] if not name.endswith("/")}
    except FileNotFoundError:
        return set()
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError(f"'{output / BUILD_RECORD}' is damaged. Delete the old build, and build again.") from error


def _write_record(output: Path, staging: Path, names: set[str]) -> None:
    _write_file(output, staging, BUILD_RECORD, json.dumps({"files": sorted(names)}, indent=0))


def _write_file(output: Path, staging: Path, name: str, text: str) -> None:
    (staging / name).write_bytes(text.encode())
    move(staging / name, output / name)


def _left_aside(output: Path) -> list[str]:
    return [name for name in map(previous_name, _FOLDERS) if os.path.lexists(output / name)]


def _not_ours(path: Path) -> UsageError:
    return UsageError(
        f"'{path}' was not written by Lootsmith, so this build will not replace it. "
        "Move it away, or choose another folder with -o."
    )


def _failure_message(output: Path, error: OSError) -> str:
    advice = " Close any program that has a file or folder in it open." * isinstance(error, PermissionError)
    aside = " and ".join(_left_aside(output))
    state = f"Until the next build, the earlier one is partly in {aside}." if aside else "Any earlier build is whole."
    return f"Cannot write to '{output}': {error.strerror or error}. {state}{advice}"
