"""`lootsmith init`: writes a small game that checks clean, and what an editor needs. It overwrites nothing."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...base.errors import UsageError
from ...checks.rules import known_codes
from ...host.paths import is_housekeeping, working_folder
from ...host.resources import resource
from ...read.project_file import read_settings
from .editor import SCHEMA_FOLDER, editor_files, editor_settings

_SETTINGS = ".vscode/settings.json"


class InitResult(NamedTuple):
    written: list[Path]
    kept: list[Path]
    settings_to_add: str  # Empty unless the folder has editor settings of its own, which lack ours.


def start_project(folder: Path) -> InitResult:
    """Write the starter game and the editor's files. A folder that has content already gets only the latter."""
    content, result = folder / "content", InitResult([], [], "")
    working_folder()  # If that is gone, it is the cause to report.
    try:
        if _has_game(content):
            result.kept.append(content)
        else:
            result.written.extend(_write_starter_game(folder))
        project = read_settings((content,), None, known_codes()).project
        for name, text in editor_files(list(project.kinds.values())):
            path = folder / (SCHEMA_FOLDER if name.startswith(SCHEMA_FOLDER) else name)
            (result.written if _create_if_missing(folder / name, text) else result.kept).append(path)
        settings = json.dumps(editor_settings(project), indent=2) + "\n"
        if _create_if_missing(folder / _SETTINGS, settings):
            result.written.append(folder / _SETTINGS)
        else:
            result.kept.append(folder / _SETTINGS)
        has_our_settings = SCHEMA_FOLDER.encode() in (folder / _SETTINGS).read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot write '{error.filename or folder}': {error.strerror}.") from error
    return InitResult(
        [*dict.fromkeys(result.written)], [*dict.fromkeys(result.kept)], "" if has_our_settings else settings
    )


def _has_game(content: Path) -> bool:
    """Whether a folder holds more than empty folders and the placeholders that a new repository has."""
    for top, folders, names in os.walk(content):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if any(not is_housekeeping(name) and Path(name).stem.lower() != "readme" for name in names):
            return True
        if any(Path(top, name).is_symlink() for name in folders):
            return True
    return False


def _write_starter_game(folder: Path) -> list[Path]:
    """Write all of it or none, since the next `init` would take a part for the user's own game."""
    written = []
    try:
        for name, text in _starter_game():
            if _create_if_missing(folder / name, text):
                written.append(folder / name)
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return written


def _starter_game() -> Iterator[tuple[str, str]]:
    top = resource("templates") / "starter"
    for path in sorted(path for path in top.rglob("*") if path.is_file()):
        yield f"content/{path.relative_to(top).as_posix()}", path.read_text("utf-8")


def _create_if_missing(path: Path, text: str) -> bool:
    """Write a new file. Return False if the path exists already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text.encode())
    except BaseException:
        path.unlink()  # Nothing is overwritten, so half a file would stay for good.
        raise
    return True
