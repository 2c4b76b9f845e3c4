"""Compares two versions of a game's flattened entries: what was added, removed, renamed and changed."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

Entries = Mapping[str, Mapping[str, Mapping[str, Any]]]  # By kind, then id.

ABSENT: Any = object()


class Change(NamedTuple):
    """One value. A member that a list gained has no `old`, and one that it lost has no `new`."""

    path: str
    old: Any
    new: Any


class Difference(NamedTuple):
    status: str  # added, removed, renamed or changed.
    kind: str
    id: str
    name: str
    changes: list[Change]
    former_id: str | None = None


def compare(old: Entries, new: Entries) -> list[Difference]:
    return [each for kind in sorted({*old, *new}) for each in _kind(kind, old.get(kind, {}), new.get(kind, {}))]


def _kind(kind: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Difference]:
    heirs = {former: now for now, entry in new.items() for former in entry.get("formerIds", ()) if former not in new}
    renamed = {heirs[gone] for gone in old if gone in heirs}
    for entry_id in sorted({*old, *new}):
        now = heirs.get(entry_id, entry_id)
        if now not in new:
            yield Difference("removed", kind, entry_id, _name(old[entry_id]), [])
        elif entry_id not in old:
            if entry_id not in renamed:
                yield Difference("added", kind, entry_id, _name(new[now]), [])
        elif now != entry_id:
            changes = [each for each in _changes(old[entry_id], new[now], "") if each.path not in ("id", "formerIds")]
            yield Difference("renamed", kind, now, _name(new[now]), changes, entry_id)
        elif changes := list(_changes(old[now], new[now], "")):
            yield Difference("changed", kind, now, _name(new[now]), changes)


def _name(entry: Mapping[str, Any]) -> str:
    name = entry.get("name")
    return name if isinstance(name, str) else ""


def _changes(old: Any, new: Any, path: str) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted({*old, *new}):
            yield from _changes(old.get(key, ABSENT), new.get(key, ABSENT), f"{path}.{key}" if path else key)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield Change(path, old, new)


def _list_changes(old: list[Any], new: list[Any], path: str) -> Iterator[Change]:
    """Members are matched by what names them, so that one added at the top does not show as a change to them all."""
    before, after = _labelled(old), _labelled(new)
    for label, member in before.items():
        if label in after:
            yield from _changes(member, after[label], f"{path}[{label[0]}]")
        else:
            yield Change(path, member, ABSENT)
    yield from (Change(path, ABSENT, member) for label, member in after.items() if label not in before)
    orders = [[label for label in one if label in other] for one, other in ((before, after), (after, before))]
    if orders[0] != orders[1]:
        yield Change(f"{path} (order)", *([label[0] for label in order] for order in orders))


def _labelled(members: list[Any]) -> dict[tuple[str, str, int], Any]:
    """Each member by its name, its sort, and how many like it came before. A record with no name is numbered."""
    seen: Counter[tuple[str, str]] = Counter()
    labelled = {}
    for member in members:
        if isinstance(member, dict):
            keys = (key for key in ("id", "item", "treasure", "level", "propertyKey", "type") if key in member)
            name, sort = next((str(member[key]) for key in keys), ""), "record"
        elif isinstance(member, str):
            name, sort = member, "text"
        else:
            is_whole = isinstance(member, float) and member.is_integer()
            name, sort = json.dumps(int(member) if is_whole else member, sort_keys=True), "other"
        number = seen[name, sort]
        seen[name, sort] += 1
        labelled[f"{name} #{number + 1}".strip() if number or not name else name, sort, number] = member
    return labelled
