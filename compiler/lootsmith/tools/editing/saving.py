"""Saves several files: all of them, or after a failure none."""

import errno
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from ...base.errors import UsageError
from ...host.paths import shown_path
from ...host.writing import move


def save_files(files: Mapping[Path, bytes]) -> None:
    """Write each file.

    All that needs disk space comes first: the new files and copies of the old, under hidden names beside them. After
    that there are only renames, which a failure or Ctrl-C undoes.
    """
    begun: list[Path] = []
    stranded: list[Path] = []
    path = Path()
    try:
        for path, data in files.items():
            _stage(path, data)
        for path in files:
            begun.append(path)  # Before the move, since Ctrl-C can come just after it.
            move(_beside(path, "new"), path)
    except BaseException as error:
        stranded = [each for each in begun if not _restore(each)]
        if not isinstance(error, OSError):
            raise
        kept = [f"The old '{shown_path(each)}' is kept as '{_beside(each, 'old').name}'." for each in stranded]
        outcome = " ".join(kept) or "Nothing was changed."
        raise UsageError(f"Cannot write '{shown_path(path)}': {error.strerror}. {outcome}") from error
    finally:
        for each in files:
            for ending in ("new",) if each in stranded else ("new", "old"):
                leftover = _beside(each, ending)
                if os.path.lexists(leftover):
                    leftover.unlink()


def _stage(path: Path, data: bytes) -> None:
    exists = path.exists()
    if exists:
        if not os.access(path, os.W_OK):  # A rename would get past this, but Perforce marks locked files so.
            raise PermissionError(errno.EACCES, "It is read-only")
        shutil.copy2(path, _beside(path, "old"))
    _beside(path, "new").write_bytes(data)
    if exists:
        shutil.copymode(path, _beside(path, "new"))


def _restore(path: Path) -> bool:
    if _beside(path, "new").exists():  # It was never moved in.
        return True
    try:
        if _beside(path, "old").exists():
            move(_beside(path, "old"), path)
        else:
            path.unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.{ending}")
