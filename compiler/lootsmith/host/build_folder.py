"""Writes a build folder so that, whatever fails, a game finds a whole runtime and whole bundles in it.

A folder in which anything changes is made anew in a staging folder and then swapped in, under a lock. The files that
stay the same are hard links there, so they are not written again. A record lists what builds have written, and nothing
that it does not list is ever replaced or deleted, except the runtime's cached bytecode.
"""

import json
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from ..base.errors import UsageError
from .build_record import (
    DOCS,
    FALLBACK,
    FOLDERS,
    LOCK,
    RUNTIME,
    STAGING,
    Stamp,
    Stamps,
    is_built,
    is_disposable,
    is_kept,
    list_files,
    output_stamps,
    read_record,
)
from .folder_swap import discard_previous, previous_name, restore_previous, swap_folders
from .paths import BUILD_RECORD
from .staging import Stage, holds
from .writing import move

_FALLBACK_SOURCE = f'''\
"""Imports the previous runtime while a build replaces it. The next build to finish deletes this file."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

spec = spec_from_file_location(__name__, Path(__file__).with_name("{previous_name(RUNTIME)}") / "__init__.py")
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''

_UNKNOWN = (0, 0, 0, 0)  # A stamp that no file has.
_CLOCK_TICK = 0.02  # Seconds. Two writes that are closer together can leave a file with the same times.

Files = Iterable[tuple[str, bytes]]
# Puts a folder's files on the stage itself, given the output's stamps. It gives None for a file that stays as it is.
Stager = Callable[[Stage, Stamps], Iterable[tuple[str, Stamp | None]]]
Folders = Mapping[str, Files | Stager]


def write_build(output: Path, folders: Folders, on_wait: Callable[[], None] = lambda: None) -> Stamps:
    """Write each folder's files, and give their stamps. Without a new encyclopedia, an earlier one is deleted.

    A file that someone edited or deleted meanwhile is given a stamp that it cannot have, so the next build makes it.
    """
    try:
        _refuse_unusable_folder(output)
        output.mkdir(parents=True, exist_ok=True)
        if (output / LOCK).is_symlink() or (output / STAGING).is_symlink():
            raise UsageError(f"'{output}' has a link in place of Lootsmith's working files. Delete that link.")
        with _locked(output, on_wait):
            shutil.rmtree(output / STAGING, ignore_errors=True)
            try:
                # A folder of its own, since Windows cannot delete an earlier build's leftovers while they are open.
                written = _replace_build(output, output / STAGING / secrets.token_hex(3), folders)
            finally:
                _discard_staging(output)
            found = output_stamps(output)
            last_written = max((modified for _, _, modified, _ in found.values()), default=0) / 1e9
            time.sleep(_CLOCK_TICK if time.time() - last_written < _CLOCK_TICK else 0)
            # The last part of a stamp is left out, since linking and moving a file change it.
            return found | {name: _UNKNOWN for name, was in written.items() if found.get(name, ())[:3] != was[:3]}
    except OSError as error:
        raise UsageError(_failure_message(output, error)) from error


def _locked(output: Path, on_wait: Callable[[], None]) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout  # Late, since a build with nothing to do takes no lock.

    lock = FileLock(output / LOCK, timeout=1)
    while True:
        try:
            return lock.acquire()
        except Timeout:
            on_wait()


def _refuse_unusable_folder(output: Path) -> None:
    for path in (output, *output.parents):
        if path.is_file():
            raise UsageError(f"'{path}' is a file, and a build needs a folder. Choose another with -o.")
        if is_built(path):
            raise UsageError(
                f"'{path}' is part of another build. Give -o the top of that build, or a folder outside it."
            )


def _replace_build(output: Path, staging: Path, folders: Folders) -> Stamps:
    """Gives the stamp that each file had when it was known to be right."""
    recorded = read_record(output)
    has_old_docs = any(name.startswith(f"{DOCS}/") for name in recorded)
    replaced = [folder for folder in FOLDERS if folder in folders or (folder == DOCS and has_old_docs)]
    for folder in replaced:  # Before the slow part, so that a refusal is quick.
        _files_to_keep(output, folder, recorded)
        _files_to_keep(output, folder, recorded, previous_name(folder))
    if os.path.lexists(output / FALLBACK) and FALLBACK not in recorded:
        raise _not_ours(output / FALLBACK)
    staging.mkdir(parents=True)
    restore_previous(output, replaced)
    _carry_over(output, replaced)
    discard_previous(output, staging / "left-over", replaced)

    before = output_stamps(output)
    stamps: Stamps = {}
    written: set[str] = set()
    changed = []
    for folder in replaced:
        same, staged = _stage(Stage(output, staging, folder), folder, folders.get(folder, ()), before)
        stamps |= {name: before.get(name, _UNKNOWN) for name in same} | staged
        written.update(same, staged)
        kept = _files_to_keep(output, folder, recorded)
        if taken := written.intersection(kept):
            raise _not_ours(output / min(taken))
        if staged or any(name.startswith(f"{folder}/") for name in recorded - written):
            changed.append(folder)
            _link_to_staging(output, staging, [*same, *(name for name in kept if not _is_folder(output, name))])

    replaces_runtime = RUNTIME in changed and (output / RUNTIME).exists()
    _write_record(output, staging, recorded | written | ({FALLBACK} if replaces_runtime else set()))
    try:
        if replaces_runtime:
            _write_file(output, staging, FALLBACK, _FALLBACK_SOURCE)
        swap_folders(output, staging, changed)
    except BaseException:
        if not _left_aside(output):
            _finish(output, staging, replaced, recorded | {name for name in written if (output / name).exists()})
        raise
    _carry_over(output, replaced)
    _finish(output, staging, replaced, written)
    return stamps


def _finish(output: Path, staging: Path, folders: list[str], names: set[str]) -> None:
    """Clear up after a swap, and record the files that remain. If that fails, the next build does it."""
    with suppress(OSError):
        (output / FALLBACK).unlink(missing_ok=True)
        discard_previous(output, staging / "replaced", folders)
        _write_record(output, staging, names)


def _carry_over(output: Path, folders: list[str]) -> None:
    """Move other programs' folders, such as .git, from each replaced folder to the new one."""
    for folder in folders:
        for found in list(list_files(output, previous_name(folder))):
            if _is_folder(output, found):
                target = output / (folder + found.removeprefix(previous_name(folder)))
                if os.path.lexists(target):
                    raise _not_ours(output / found)
                target.parent.mkdir(parents=True, exist_ok=True)
                move(output / found, target)


def _stage(stage: Stage, folder: str, files: Files | Stager, before: Stamps) -> tuple[set[str], Stamps]:
    """Write the files that differ from the output's. Gives the names of the rest, and the stamps of these."""
    done = files(stage, before) if callable(files) else ((name, stage.put(name, data)) for name, data in files)
    stamps = {f"{folder}/{name}": new for name, new in done}
    return {name for name, new in stamps.items() if not new}, {name: new for name, new in stamps.items() if new}


def _discard_staging(output: Path) -> None:
    """Each build's part is renamed first, so that no worker can add to it while it is being deleted."""
    with suppress(OSError):
        for folder in list((output / STAGING).iterdir()):
            folder.rename(f"{folder}-old")
    shutil.rmtree(output / STAGING, ignore_errors=True)


def _files_to_keep(output: Path, folder: str, recorded: set[str], found_in: str = "") -> list[str]:
    """The housekeeping files in a folder, or in the place that it was moved to. Any other stranger is refused."""
    found_in, kept = found_in or folder, []
    for found in list_files(output, found_in):
        name = folder + found.removeprefix(found_in)
        if name not in recorded and not is_disposable(name):
            if not is_kept(name):
                raise _not_ours(output / found)
            kept.append(name)
    return kept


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
        with suppress(FileNotFoundError):  # It has just been deleted. If it is ours, its stamp will say so.
            shutil.copy2(output / name, staging / name, follow_symlinks=False)


def _write_record(output: Path, staging: Path, names: set[str]) -> None:
    text = json.dumps({"files": sorted(names)}, indent=0)
    if not holds(f"{output}/{BUILD_RECORD}", text.encode()):
        _write_file(output, staging, BUILD_RECORD, text)


def _write_file(output: Path, staging: Path, name: str, text: str) -> None:
    (staging / name).write_bytes(text.encode())
    move(staging / name, output / name)


def _left_aside(output: Path) -> list[str]:
    return [name for name in map(previous_name, FOLDERS) if os.path.lexists(output / name)]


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
