"""Dotted paths as the project file writes them, such as `Drops.*.Item`, and the values that they lead to."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .model import Map, Seq, Spot, Steps

ANY_MEMBER = "*"
ANY_DEPTH = "**"
KEY = "$key"

Path = tuple[str, ...]


class Found(NamedTuple):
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


def scalars_at(value: Any, spot: Spot, wanted: Path, path: Steps = ()) -> Iterator[Found]:
    """Each scalar that a path leads to. A path that ends at a list means its members, and `$key` a mapping's keys."""
    is_map = type(value) is Map
    if not is_map and type(value) is not Seq:
        if not wanted:
            yield Found(path, value, spot, False)
        return
    step, rest = (wanted[0], wanted[1:]) if wanted else (ANY_MEMBER, ())
    if step == KEY and is_map:
        yield from (Found((*path, key), key, at, True) for key, at in value.at.items())
    elif step in (ANY_MEMBER, ANY_DEPTH) and (wanted or not is_map):
        if step == ANY_DEPTH:
            yield from scalars_at(value, spot, rest, path)
            rest = wanted
        for key, inner in value.items() if is_map else enumerate(value):
            if not rest or type(inner) is Map or type(inner) is Seq:
                yield from scalars_at(inner, value.at[key], rest, (*path, key))
    elif is_map and wanted and step in value:
        yield from scalars_at(value[step], value.at[step], rest, (*path, step))
    elif not is_map and step.isdecimal() and len(step) < 10 and int(step) < len(value):
        yield from scalars_at(value[int(step)], value.at[int(step)], rest, (*path, int(step)))
