"""Ids and kind names go in, and names come out that are safe and distinct on every file system and in a URL."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from hashlib import sha256

_PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_DEVICES = frozenset(["con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))])


class Stems:
    """The file names, without an ending, of the things in one folder."""

    def __init__(self, names: Collection[str], reserved: Collection[str]) -> None:
        self._names = names
        self._reserved = _DEVICES.union(reserved)
        self._spellings = Counter(map(str.lower, names))

    def of(self, name: str) -> str:
        lower = name.lower()
        is_alone = name == lower or self._spellings[lower] == 1
        return name if is_alone and lower not in self._reserved and _PLAIN.fullmatch(name) else coded(name)

    def name_of(self, stem: str) -> str | None:
        suspects = self._names if "~" in stem else [stem] if stem in self._names else []
        return next((name for name in suspects if self.of(name) == stem), None)


def coded(name: str) -> str:
    """What is readable of a name, then its digest. No plain name holds the `~` between them."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    readable = "-".join(re.findall("[a-z0-9]+", letters))[:40] or "entry"
    return f"{readable}~{sha256(name.encode('utf-8', 'surrogatepass')).hexdigest()[:16]}"
