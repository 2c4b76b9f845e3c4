"""Finds few and short patterns that match some files and none of the others."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath


def patterns_of(name: str) -> Iterator[str]:
    """Patterns that match a file, from the widest to its own name."""
    path = PurePosixPath(name)
    ending, parts = path.suffix, path.parts
    yield from ("/".join([*parts[:depth], f"**/*{ending}"]) for depth in range(len(parts)))
    folder = name.removesuffix(path.name)
    yield f"{folder}*{ending}"
    stem = path.stem
    cuts = [at for at in range(2, len(stem) + 1) if not stem[at : at + 1].islower() and stem[at - 1].isalpha()]
    yield from (f"{folder}{stem[:at]}*{ending}" for at in cuts)
    yield name


def fewest_patterns(wanted: Iterable[str], others: Iterable[str]) -> list[str]:
    others = [name.casefold() for name in others]
    taken = {pattern for name in others for pattern in patterns_of(name)}
    free: dict[str, bool] = {}
    groups: dict[str, list[str]] = {}

    def is_free(pattern: str) -> bool:
        if pattern not in free:
            start, _, end = pattern.casefold().partition("*")
            is_by_name = start[-1:] not in ("", "/")
            free[pattern] = pattern.casefold() not in taken and not (
                is_by_name and any(name.startswith(start) and name.endswith(end) for name in others)
            )
        return free[pattern]

    for name in wanted:
        groups.setdefault(next(filter(is_free, patterns_of(name)), name), []).append(name)
    return [_narrowed(pattern, names) for pattern, names in groups.items()]


def _narrowed(pattern: str, names: list[str]) -> str:
    """The same files by the folder that they are all in, so that a new folder is not taken for more of them."""
    if len(names) == 1:
        return names[0]
    shared = set.intersection(*(set(patterns_of(name)) for name in names))
    by_folder = [each for each in patterns_of(names[0]) if each in shared and each.rpartition("/")[2][0] == "*"]
    return by_folder[-1] if pattern in by_folder else pattern
