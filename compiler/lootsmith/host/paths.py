"""Keeps the compiler inside a project's folder, and names files for findings."""

import os
from pathlib import Path

from ..base.errors import UsageError

PathLike = str | os.PathLike[str]

PROJECT_FILE = "lootsmith.toml"
BUILD_RECORD = ".lootsmith-build.json"  # Lists what a build wrote, and marks its folder as not content.
BASELINE_MARK = b'"baselineVersion"'  # The first key of a baseline file, which marks that file as not content.
_SYSTEM_FILES = ("thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini", "icon\r")
_ENGINE_SUFFIXES = (".meta", ".import", ".uid")  # Unity's, and Godot's two. They hold the ids that scenes refer to.


def is_housekeeping(name: str) -> bool:
    """Whether a file's name is one that a file manager, version control or a game engine leaves in any folder."""
    return name.startswith(".") or name.lower() in _SYSTEM_FILES or name.endswith(_ENGINE_SUFFIXES)


def working_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError as error:
        raise UsageError("The working folder has been deleted. Change to a folder that exists.") from error


def existing_path(given: PathLike) -> Path:
    path = Path(given)
    working_folder()  # If that is gone, it is the cause to report.
    if not path.is_dir() and not path.is_file():
        raise UsageError(f"There is no file or folder '{path}'.")
    return path


def content_folder(given: PathLike) -> Path:
    """The given path, or its `content` folder if it is a project as `init` lays one out."""
    path = existing_path(given)
    is_project = (path / "content" / PROJECT_FILE).is_file() and not (path / PROJECT_FILE).exists()
    return path / "content" if is_project else path


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path, with its links followed, stays in the folder."""
    return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def shown_path(path: Path) -> str:
    """The path for a message: relative to the working folder if it is inside that, and otherwise as given."""
    is_below = path.is_absolute() and path.is_relative_to(here := working_folder())
    return printable((path.relative_to(here) if is_below else path).as_posix())


def printable(name: str) -> str:
    """A file name, with any bytes that are not UTF-8 written as backslash escapes."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")
