"""Turns ids and kind names into file names that are safe and distinct on every file system and in a URL."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from hashlib import sha256

_PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_WINDOWS_DEVICES = frozenset(
    ["con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))]
)


class Stems:
    """The file names, without their extensions, of the entries or kinds in one folder."""

    def __init__(self, names: Collection[str], reserved: Collection[str]) -> None:
        self._names = names
        self._reserved = _WINDOWS_DEVICES.union(reserved)
        self._spellings = Counter(map(str.lower, names))

    def stem_of(self, name: str) -> str:
        lower = name.lower()
        is_unique = name == lower or self._spellings[lower] == 1
        return name if is_unique and lower not in self._reserved and _PLAIN.fullmatch(name) else hashed_stem(name)

    def name_of(self, stem: str) -> str | None:
        candidates = self._names if "~" in stem else [stem] if stem in self._names else []
        return next((name for name in candidates if self.stem_of(name) == stem), None)


def hashed_stem(name: str) -> str:
    """A slug of the name, `~`, and a hash of the name. A plain stem never has a `~`, so the two cannot collide."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    readable = "-".join(re.findall("[a-z0-9]+", letters))[:40] or "entry"
    return f"{readable}~{digest(name)}"


def digest(name: str) -> str:
    return sha256(name.encode("utf-8", "surrogatepass")).hexdigest()[:16]
