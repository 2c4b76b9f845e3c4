"""Finds few and short patterns that match some files and none of the others."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath


def escaped(name: str) -> str:
    """The pattern that matches only this name."""
    return re.sub(r"[*?\\]|\{(?=kind\})", r"[\g<0>]", name)


def patterns_of(name: str) -> Iterator[str]:
    """Patterns that match a file, from the widest to its own name."""
    name = escaped(name)
    path = PurePosixPath(name)
    ending, parts = path.suffix, path.parts
    yield from ("/".join([*parts[:depth], f"**/*{ending}"]) for depth in range(len(parts)))
    folder = name.removesuffix(path.name)
    yield f"{folder}*{ending}"
    stem = path.stem
    cuts = [at for at in range(2, len(stem) + 1) if not stem[at : at + 1].islower() and stem[at - 1].isalpha()]
    yield from (f"{folder}{stem[:at]}*{ending}" for at in cuts)
    yield name


class OtherFiles:
    """The files that a pattern must not match."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: list[str] = []
        self._patterns: set[str] = set()
        self.add(names)

    def add(self, names: Iterable[str]) -> None:
        folded = [name.casefold() for name in names]
        self._patterns.update(pattern for name in folded for pattern in patterns_of(name))
        self._names = sorted([*self._names, *map(escaped, folded)])

    def are_missed_by(self, pattern: str) -> bool:
        if pattern.casefold() in self._patterns:
            return False
        start, _, end = pattern.casefold().partition("*")
        if start[-1:] in ("", "/"):
            return True
        alike = self._names[bisect_left(self._names, start) : bisect_left(self._names, start + chr(sys.maxunicode))]
        return not any(name.endswith(end) for name in alike)


def fewest_patterns(wanted: Iterable[str], others: OtherFiles) -> list[str]:
    is_free = cache(others.are_missed_by)
    groups: dict[str, list[str]] = {}
    for name in wanted:
        groups.setdefault(next(filter(is_free, patterns_of(name)), escaped(name)), []).append(name)
    return [_narrowed(pattern, names) for pattern, names in groups.items()]


def _narrowed(pattern: str, names: list[str]) -> str:
    """The same files by the folder that they are all in, so that a new folder is not taken for more of them."""
    if len(names) == 1:
        return escaped(names[0])
    shared = set.intersection(*(set(patterns_of(name)) for name in names))
    by_folder = [each for each in patterns_of(names[0]) if each in shared and each.rpartition("/")[2][0] == "*"]
    return by_folder[-1] if pattern in by_folder else pattern
