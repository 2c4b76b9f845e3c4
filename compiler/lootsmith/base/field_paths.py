"""Dotted paths as the project file writes them, such as `Drops.*.Item`, and the values that they lead to."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from .model import Map, Seq, Spot, Steps

ANY_MEMBER = "*"
ANY_DEPTH = "**"
KEY = "$key"

Path = tuple[str, ...]
_Rests = frozenset[tuple[int, Path]]


class Found(NamedTuple):
    which: int  # The index of the path that leads to it.
    path: Steps
    value: Any
    spot: Spot
    is_key: bool


@lru_cache(4096)
def split_path(text: str) -> Path:
    r"""`\.` is a dot inside a name, and a lone dot is the path with no steps."""
    return () if text == "." else tuple([step.replace("\\.", ".") for step in re.split(r"(?<!\\)\.", text)])


def join_path(steps: Iterable[str]) -> str:
    return ".".join([step.replace(".", "\\.") for step in steps]) or "."


def field_at(fields: Map, path: str) -> tuple[Any, Spot] | None:
    """The value at a path with no wildcards, unless it is absent or empty."""
    found = (fields[path], fields.at[path]) if path in fields else None
    if found is None and "." in path:
        value: Any = fields
        for step in split_path(path):
            if type(value) is not Map or step not in value:
                return None
            found = value[step], value.at[step]
            value = found[0]
    return None if found is None or found[0] is None or found[0] == "" else found


class PathFinder:
    """Finds what any of several paths lead to, in one walk however many they are.

    A path that ends at a list means its members, and one that ends in `$key` means a mapping's keys.
    """

    def __init__(self, paths: Iterable[str]) -> None:
        self._states: dict[_Rests, _State] = {}
        self._start = self._state([(which, split_path(path)) for which, path in enumerate(paths)])
        # Children share what they inherit. The value is kept so that its id stays its own.
        self._seen: dict[tuple[int, _State], tuple[Map | Seq, list[Found]]] = {}

    def find(self, fields: Map) -> list[Found]:
        """Where several paths lead to one scalar, the first of them counts."""
        return self._inside(fields, self._start) if self._start else []

    def _state(self, rests: list[tuple[int, Path]]) -> "_State | None":
        rests += [(which, rest[1:]) for which, rest in rests if rest[:1] == (ANY_DEPTH,)]
        key = frozenset(rests)
        if key and key not in self._states:
            self._states[key] = _State(key)
        return self._states.get(key)

    def _after(self, state: "_State", step: str | int) -> "_State | None":
        named = (str(step), ANY_MEMBER)
        rests = [(which, rest[1:]) for which, rest in state.rests if rest and rest[0] in named]
        rests += [(which, rest) for which, rest in state.rests if rest[:1] == (ANY_DEPTH,)]
        rests += [(which, rest) for which, rest in state.rests if not rest and isinstance(step, int)]
        return self._state(rests)

    def _inside(self, holder: Map | Seq, state: "_State") -> list[Found]:
        found: list[Found] = []
        spots: Any = holder.at
        if state.keys_of is not None and isinstance(holder, Map):
            found += [Found(state.keys_of, (key,), key, spots[key], True) for key in holder]
        for step, value in holder.items() if isinstance(holder, Map) else enumerate(holder):
            known = step if step in state.names else -1 if isinstance(step, int) else ""
            if known not in state.next:
                state.next[known] = self._after(state, known)
            if (after := state.next[known]) is None:
                continue
            if type(value) is Map or type(value) is Seq:
                if (seen := self._seen.get((id(value), after))) is None:
                    seen = self._seen[id(value), after] = value, self._inside(value, after)
                if seen[1]:
                    found += [Found(which, (step, *path), at, spot, key) for which, path, at, spot, key in seen[1]]
            elif after.end_of is not None:
                found.append(Found(after.end_of, (step,), value, spots[step], False))
        return found


class _State:
    """What is left of each path, at some point of a walk."""

    def __init__(self, rests: _Rests) -> None:
        self.rests = rests
        self.end_of = min((which for which, rest in rests if not rest), default=None)
        self.keys_of = min((which for which, rest in rests if rest == (KEY,)), default=None)
        names = {rest[0] for _, rest in rests if rest}
        self.names = {*names, *(int(name) for name in names if name.isdecimal() and len(name) < 10)}
        self.next: dict[str | int, _State | None] = {}
