"""Compares two versions of a game's flattened entries: what was added, removed, renamed and changed."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

Entries = Mapping[str, Mapping[str, Mapping[str, Any]]]  # By kind, then id.

ABSENT: Any = object()
_SEPARATOR = re.compile(r"([/.])")  # In a property path, such as attributes/strength.
_SORT_FIELDS = ("slot", "type")  # These say what sort of thing an entry is.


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
    reused_from: str | None = None  # The name of the other thing that this id stood for.


class _Renames:
    """The ids that were renamed, so that a reference which only follows one is not shown as a change.

    A build folder does not say which values are references. So any value counts that went from the old id to the new.
    """

    def __init__(self, old: Entries, new: Entries) -> None:
        self._new_ids: dict[str, list[str]] = {}
        for kind, entries in new.items():
            for former, now in _heirs(entries).items():
                if former in old.get(kind, ()):
                    self._new_ids.setdefault(former, []).append(now)

    def follow(self, text: str, present: Collection[str]) -> str:
        """What has taken the place of an id, or of a path with an id in it, among those present. Otherwise the text."""
        if not self._new_ids or text in present:
            return text
        steps = _SEPARATOR.split(text)
        paths = (
            "".join([*steps[:index], now, *steps[index + 1 :]])
            for index, step in enumerate(steps)
            for now in self._new_ids.get(step, ())
        )
        return next((each for each in (*self._new_ids.get(text, ()), *paths) if each in present), text)

    def follow_keys(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        followed: dict[str, Any] = {}
        for key, value in old.items():
            now = self.follow(key, new)
            followed[key if now in old or now in followed else now] = value
        return followed


def compare(old: Entries, new: Entries) -> list[Difference]:
    renames = _Renames(old, new)
    return [
        each for kind in sorted({*old, *new}) for each in _kind(kind, old.get(kind, {}), new.get(kind, {}), renames)
    ]


def _kind(kind: str, old: Mapping[str, Any], new: Mapping[str, Any], renames: _Renames) -> Iterator[Difference]:
    heirs, old_heirs = _heirs(new), _heirs(old)
    renamed = {heirs[gone] for gone in old if gone in heirs}
    for entry_id in sorted({*old, *new}):
        now = heirs.get(entry_id, entry_id)
        if now not in new:
            yield Difference("removed", kind, entry_id, _name(old[entry_id]), [])
        elif entry_id not in old:
            if entry_id not in renamed:
                heir = old_heirs.get(entry_id)  # Old saves may still know that entry by this id.
                yield Difference("added", kind, now, _name(new[now]), [], None, heir and (_name(old[heir]) or heir))
        elif now != entry_id:
            changes = list(_changes(old[entry_id], new[now], "", renames))
            changes = [each for each in changes if each.path not in ("id", "formerIds")]
            yield Difference("renamed", kind, now, _name(new[now]), changes, entry_id)
        elif changes := list(_changes(old[now], new[now], "", renames)):
            reused_from = _name(old[now]) if _is_another_thing(old[now], new[now], changes) else None
            yield Difference("changed", kind, now, _name(new[now]), changes, None, reused_from)


def _heirs(entries: Mapping[str, Any]) -> dict[str, str]:
    """What each former id is called now."""
    pairs = ((former, now) for now, entry in entries.items() for former in entry.get("formerIds", ()))
    return {former: now for former, now in pairs if former not in entries}


def _is_another_thing(old: Mapping[str, Any], new: Mapping[str, Any], changes: list[Change]) -> bool:
    """A new name alone is an edit, and so is a new slot or type alone."""
    names = {_name(old).casefold(), _name(new).casefold()} - {""}
    return len(names) == 2 and any(each.path in _SORT_FIELDS and each.old is not ABSENT for each in changes)


def _name(entry: Mapping[str, Any]) -> str:
    name = entry.get("name")
    return name if isinstance(name, str) else ""


def _changes(old: Any, new: Any, path: str, renames: _Renames) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        old = renames.follow_keys(old, new) if path else old
        for key in sorted({*old, *new}):
            yield from _changes(old.get(key, ABSENT), new.get(key, ABSENT), f"{path}.{key}" if path else key, renames)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path, renames)
    elif isinstance(old, str) and isinstance(new, str) and path != "name":
        if renames.follow(old, [new]) != new:
            yield Change(path, old, new)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield Change(path, old, new)


def _list_changes(old: list[Any], new: list[Any], path: str, renames: _Renames) -> Iterator[Change]:
    """Members are matched by what names them, so that one added at the top does not show as a change to them all."""
    new_names = [_member_name(member) for member in new]
    present = {name for name, _ in new_names}
    old_names = [(renames.follow(name, present), sort) for name, sort in map(_member_name, old)]
    before, after = _labelled(old, old_names), _labelled(new, new_names)
    for label, member in before.items():
        if label in after:
            yield from _changes(member, after[label], f"{path}[{label[0]}]", renames)
        else:
            yield Change(path, member, ABSENT)
    yield from (Change(path, ABSENT, member) for label, member in after.items() if label not in before)
    orders = [[label for label in one if label in other] for one, other in ((before, after), (after, before))]
    if orders[0] != orders[1]:
        yield Change(f"{path} (order)", *([label[0] for label in order] for order in orders))


def _member_name(member: Any) -> tuple[str, str]:
    """What names a list's member, and its sort."""
    if isinstance(member, dict):
        keys = (key for key in ("id", "item", "treasure", "level", "propertyKey", "type") if key in member)
        return next((str(member[key]) for key in keys), ""), "record"
    if isinstance(member, str):
        return member, "text"
    is_whole = isinstance(member, float) and member.is_integer()
    return json.dumps(int(member) if is_whole else member, sort_keys=True), "other"


def _labelled(members: list[Any], names: list[tuple[str, str]]) -> dict[tuple[str, str, int], Any]:
    """Each member by its name, its sort, and how many like it came before. A record with no name is numbered."""
    seen: Counter[tuple[str, str]] = Counter()
    labelled = {}
    for member, (name, sort) in zip(members, names, strict=True):
        number = seen[name, sort]
        seen[name, sort] += 1
        labelled[f"{name} #{number + 1}".strip() if number or not name else name, sort, number] = member
    return labelled
