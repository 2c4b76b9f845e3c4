"""Writes a build folder so that, whatever fails, a game finds a whole runtime and whole bundles in it.

A folder in which anything changes is made anew in a staging folder and then swapped in, under a lock. The files that
stay the same are hard links there, so they are not written again. A record lists what builds have written, and nothing
that it does not list is ever replaced or deleted, except the runtime's cached bytecode.
"""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..base.errors import UsageError
from ..runtime._data.bundles import DATA
from .folder_swap import discard_previous, previous_name, restore_previous, swap_folders
from .inputs import Stamp, stamp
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

_CLOCK_TICK = 0.02  # Seconds. Two writes that are closer together can leave a file with the same times.

Folders = Mapping[str, Iterable[tuple[str, bytes | None]]]  # None leaves a file as it is.
Stamps = dict[str, Stamp]


def write_build(output: Path, folders: Folders) -> Stamps:
    """Write each folder's files, and give their stamps. Without a new encyclopedia, an earlier one is deleted."""
    from filelock import FileLock  # Late, since a build with nothing to do takes no lock.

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
            found = build_stamps(output)
            last_written = max(each[2] for each in found.values()) / 1e9 if found else 0
            time.sleep(_CLOCK_TICK if time.time() - last_written < _CLOCK_TICK else 0)
            return found
    except OSError as error:
        raise UsageError(_failure_message(output, error)) from error


def build_stamps(output: Path) -> Stamps:
    """The stamp of everything in a build folder that would matter to a build. Empty if it cannot be listed."""
    working = (BUILD_RECORD, _FALLBACK, _STAGING, *map(previous_name, _FOLDERS))
    try:
        found = {name: stamp((output / name).lstat()) for name in working if os.path.lexists(output / name)}
        for folder in _FOLDERS:
            for name in _list_files(output, folder):
                if not (_is_kept(name) or _is_disposable(name)):
                    found[name] = stamp(os.lstat(f"{output}/{name.rstrip('/')}"))
    except OSError:
        return {}
    return found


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
    _carry_over(output, replaced)
    discard_previous(output, staging / "left-over", replaced)

    written: set[str] = set()
    changed = []
    for folder in replaced:
        same, staged = _stage(output, staging, folder, folders.get(folder, ()))
        written |= same | staged
        kept = _files_to_keep(output, folder, recorded)
        if taken := written.intersection(kept):
            raise _not_ours(output / min(taken))
        if staged or any(name.startswith(f"{folder}/") for name in recorded - same):
            changed.append(folder)
            _link_to_staging(output, staging, [*same, *(name for name in kept if not _is_folder(output, name))])

    replaces_runtime = RUNTIME in changed and (output / RUNTIME).exists()
    _write_record(output, staging, recorded | written | ({_FALLBACK} if replaces_runtime else set()))
    try:
        if replaces_runtime:
            _write_file(output, staging, _FALLBACK, _FALLBACK_SOURCE)
        swap_folders(output, staging, changed)
    except BaseException:
        if not _left_aside(output):
            _finish(output, staging, replaced, recorded | {name for name in written if (output / name).exists()})
        raise
    _carry_over(output, replaced)
    _finish(output, staging, replaced, written)


def _finish(output: Path, staging: Path, folders: list[str], names: set[str]) -> None:
    """Clear up after a swap, and record the files that remain. If that fails, the next build does it."""
    with suppress(OSError):
        (output / _FALLBACK).unlink(missing_ok=True)
        discard_previous(output, staging / "replaced", folders)
        _write_record(output, staging, names)


def _carry_over(output: Path, folders: list[str]) -> None:
    """Move other programs' folders, such as .git, from each replaced folder to the new one."""
    for folder in folders:
        for found in list(_list_files(output, previous_name(folder))):
            if _is_folder(output, found):
                target = output / (folder + found.removeprefix(previous_name(folder)))
                if os.path.lexists(target):
                    raise _not_ours(output / found)
                target.parent.mkdir(parents=True, exist_ok=True)
                move(output / found, target)


def _stage(
    output: Path, staging: Path, folder: str, files: Iterable[tuple[str, bytes | None]]
) -> tuple[set[str], set[str]]:
    """Write the files that differ from the output's. Gives the names of those that do not, and of those that do."""
    same, staged, created = set(), set(), set()
    is_first = not (output / folder).exists()
    for inner, data in files:
        name = f"{folder}/{inner}"
        if data is None or (not is_first and _holds(f"{output}/{name}", data)):
            same.add(name)
            continue
        if (parent := name.rpartition("/")[0]) not in created:
            (staging / parent).mkdir(parents=True, exist_ok=True)
            created.add(parent)
        # A Path for each page would cost as much as writing it.
        with open(f"{staging}/{name}", "wb") as file:  # noqa: PTH123
            file.write(data)
        staged.add(name)
    return same, staged


def _holds(path: str, data: bytes) -> bool:
    with suppress(OSError), open(path, "rb") as file:  # noqa: PTH123
        return file.read(len(data) + 1) == data
    return False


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
    return "/." in name or is_housekeeping(name.rpartition("/")[2])


def _is_folder(output: Path, name: str) -> bool:
    return name.endswith("/") and (output / name).is_dir() and not (output / name).is_symlink()


def _link_to_staging(output: Path, staging: Path, names: list[str]) -> None:
    links = {name.rstrip("/") for name in names if name.endswith("/")}  # Some systems would follow a symbolic one.
    names = [name.rstrip("/") for name in names]
    for parent in {name.rpartition("/")[0] for name in names}:
        (staging / parent).mkdir(parents=True, exist_ok=True)
    for name in names:
        if name not in links:
            with suppress(OSError):  # Not every disk has hard links.
                os.link(f"{output}/{name}", f"{staging}/{name}")
                continue
        with suppress(FileNotFoundError):  # The program that owns it has just deleted it.
            shutil.copy2(output / name, staging / name, follow_symlinks=False)


def _list_files(output: Path, folder: str) -> Iterator[str]:
    """Every file at or under a path. A link, and a folder of another program, is listed as one name with a trailing
    slash, so that it never counts as written by a build.
    """
    path = output / folder
    if path.is_symlink() or path.is_file() or (_is_kept(f"{folder}/") and path.is_dir()):
        yield f"{folder}/"
    elif path.is_dir():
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
    text = json.dumps({"files": sorted(names)}, indent=0)
    if not _holds(f"{output}/{BUILD_RECORD}", text.encode()):
        _write_file(output, staging, BUILD_RECORD, text)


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
