"""Writes an engine kit into a game's project. A record of hashes tells the kit's files from the game's own."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from ..base.errors import UsageError
from ..base.wording import listing
from .paths import is_inside
from .writing import save_file


def write_kit(output: Path, language: str, files: Mapping[str, bytes]) -> int:
    """Replace or delete only files that are as an earlier run left them. If another is in the way, change nothing.

    Gives the number of files written.
    """
    record = output / f".lootsmith-kit-{language}"
    try:
        is_blocked = _found(output, record.name) == ""
        earlier = {} if is_blocked else _read_record(record)
        now = {name: _digest(data) for name, data in files.items()}
        found = {name: _found(output, name) for name in {*earlier, *now}}
        foreign = sorted({above for name in now if (above := _file_above(output, name))})
        foreign += [name for name in now if found[name] not in (None, earlier.get(name), now[name])]
        if is_blocked:
            foreign = [record.name]
        if foreign:
            named = foreign if len(foreign) <= 5 else [*foreign[:4], f"{len(foreign) - 4} more"]
            raise UsageError(
                f"The kit would replace {listing(named, 'and')} in '{output}', which it did not write or which "
                "someone has edited since. Move or delete what is in the way, or choose another folder with -o."
            )
        changed = [name for name in now if found[name] != now[name]]  # An engine recompiles whatever is touched.
        for name in changed:
            (output / name).parent.mkdir(parents=True, exist_ok=True)
            save_file(output / name, files[name])
        for name in earlier.keys() - now.keys():
            if found[name] == earlier[name]:
                (output / name).unlink()
        save_file(record, (json.dumps(now, indent=1) + "\n").encode())
    except OSError as error:
        raise UsageError(f"Cannot write '{error.filename}': {error.strerror}.") from error
    return len(changed)


def _read_record(record: Path) -> dict[str, str]:
    """One that is missing or damaged vouches for nothing."""
    try:
        return {name: str(digest) for name, digest in json.loads(record.read_bytes()).items()}
    except (FileNotFoundError, ValueError, AttributeError):
        return {}


def _found(output: Path, name: str) -> str | None:
    """The file's hash. None if nothing is there, and empty for what the kit cannot have written."""
    path = output / name
    if path.is_symlink() or not is_inside(path, output) or path.is_dir():
        return ""
    return _digest(path.read_bytes()) if path.exists() else None


def _file_above(output: Path, name: str) -> str | None:
    """What stands where this file needs a folder, if anything does."""
    above = (parent.as_posix() for parent in Path(name).parents[:-1])
    return next((each for each in above if os.path.lexists(output / each) and not (output / each).is_dir()), None)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()  # Git changes line ends when core.autocrlf is set.
