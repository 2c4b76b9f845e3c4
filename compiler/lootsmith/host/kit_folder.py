"""Writes an engine kit into a game's project. A record of hashes tells the kit's files from the game's own."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from ..base.errors import UsageError
from ..base.wording import listing
from .paths import is_inside
from .writing import save_file


def write_kit(output: Path, language: str, files: Mapping[str, bytes]) -> None:
    """Replace or delete only files that are as an earlier run left them. If another is in the way, change nothing."""
    record = output / f".lootsmith-kit-{language}"
    try:
        earlier = _read_record(record)
        now = {name: _digest(data) for name, data in files.items()}
        found = {name: _found(output, name) for name in {*earlier, *now}}
        foreign = [name for name in now if found[name] not in (None, earlier.get(name), now[name])]
        if foreign:
            raise UsageError(
                f"The kit would replace {listing(foreign[:5], 'and')} in '{output}', which it did not write or which "
                "someone has edited since. Move or delete what is in the way, or choose another folder with -o."
            )
        for name, data in files.items():
            if found[name] != now[name]:  # An engine recompiles whatever is touched.
                (output / name).parent.mkdir(parents=True, exist_ok=True)
                save_file(output / name, data)
        for name in earlier.keys() - now.keys():
            if found[name] == earlier[name]:
                (output / name).unlink()
        save_file(record, (json.dumps(now, indent=1) + "\n").encode())
    except OSError as error:
        raise UsageError(f"Cannot write '{error.filename}': {error.strerror}.") from error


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


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()  # Git changes line ends when core.autocrlf is set.
