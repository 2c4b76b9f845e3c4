"""Finds the entries whose ids changed between two compiles, so that an open page can follow its entry."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from ...base.findings import at_key
from ...project.compilation import Compilation, Compiled


def renamed(before: Compilation, after: Compilation) -> Iterator[tuple[Compiled, Compiled]]:
    """Each entry that has gone, with the one that lists it in `formerIds`, or else the only new one of its name, or
    else a like one on its line.
    """
    for kind, old in before.entries.items():
        new = after.entries.get(kind, {})
        gone = {key: old[key] for key in old.keys() - new.keys()}
        added = {key: new[key] for key in new.keys() - old.keys()}
        for entry in new.values() if gone else ():
            for former in gone.keys() & entry.value.get("formerIds", ()):
                added.pop(entry.id, None)
                yield gone.pop(former), entry
        for mark in (_name, _line):
            by_mark = _unique(added, mark)
            for key, entry in _unique(gone, mark).items():
                if key in by_mark and (mark is _name or _are_alike(entry, by_mark[key])):
                    yield gone.pop(entry.id), added.pop(by_mark[key].id)


def _unique(entries: dict[str, Compiled], mark: Callable[[Compiled], Hashable]) -> dict[Hashable, Compiled]:
    groups = defaultdict(list)
    for entry in entries.values():
        groups[mark(entry)].append(entry)
    return {key: group[0] for key, group in groups.items() if key and len(group) == 1}


def _are_alike(old: Compiled, new: Compiled) -> bool:
    """Whether at least half of their fields are the same, apart from those that a rename changes."""
    keys = (old.value.keys() | new.value.keys()) - {"id", "name"}
    return 2 * sum(old.value.get(key) == new.value.get(key) for key in keys) >= len(keys)


def _name(entry: Compiled) -> Hashable:
    return name if isinstance(name := entry.value.get("name"), str) else None


def _line(entry: Compiled) -> Hashable:
    place = at_key(entry.spot)
    return place.file, place.line
