"""Reads and writes the fields of a character, which may be a dict or any object, by paths such as `stats/hp`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeGuard

from .errors import LootsmithError

MISSING: Any = object()
KEYED_BY_ID = ("attributes", "skills")  # A character keeps these under the ids of the kind with that name.
BELONGINGS = ("equipped", "inventory", "missing")  # The runtime's own fields on a character.


class PathError(LootsmithError):
    """A property is missing, read-only or not a number. `path` names it."""

    def __init__(self, path: str, problem: str = "does not exist") -> None:
        super().__init__(path, problem)
        self.path = path
        self.problem = problem

    def __str__(self) -> str:
        return f"The property '{self.path}' {self.problem}."


def is_number(value: Any) -> TypeGuard[float]:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def field(holder: Any, name: str, default: Any = MISSING) -> Any:
    """One key, attribute or list index."""
    if isinstance(holder, (dict, Mapping)):  # Naming dict first spares it the slow abstract check.
        return holder.get(name, default)
    if holder is None or holder is MISSING or isinstance(holder, (str, int, float)):
        return default
    if isinstance(holder, Sequence) and name.isdecimal():
        return holder[int(name)] if int(name) < len(holder) else default
    if name.startswith("_") or type(holder) in (list, tuple, set):  # Content must not reach Python's insides.
        return default
    return getattr(holder, name, default)


def find(holder: Any, steps: Iterable[str]) -> Any:
    """The value at the end of the steps, or MISSING."""
    for step in steps:
        holder = field(holder, step)
    return holder


def present(value: Any, path: str) -> Any:
    if value is MISSING:
        raise PathError(path)
    return value


def numeric(value: Any, path: str) -> float:
    if not is_number(value):
        raise PathError(path, f"is {present(value, path)!r}, not a number")
    return value


def read(holder: Any, path: str) -> Any:
    """The base value at a path, without what equipment adds."""
    return present(find(holder, path.split("/")), path)


def write(holder: Any, path: str, value: Any) -> None:
    *steps, last = path.split("/")
    parent = present(find(holder, steps), path)
    try:
        if isinstance(parent, Mapping):
            parent[last] = value  # type: ignore[index]  # A read-only mapping raises the TypeError below.
        elif isinstance(parent, list):
            parent[int(last)] = value
        else:
            setattr(parent, last, value)
    except (TypeError, AttributeError, ValueError, IndexError) as error:
        raise PathError(path, "cannot be changed") from error
