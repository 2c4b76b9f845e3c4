"""Finds the records inside an entry by a pattern, such as `levels/*`, where a star is each member of a list."""

from collections.abc import Iterator
from typing import Any

from ...base import codes
from ...base.model import Map, Seq, Steps
from ...project.compilation import Compiled
from ...schema.shape import Shape


def records(entry: Compiled, pattern: str) -> list[tuple[Map, Steps]]:
    """The empty pattern gives the entry itself."""
    return list(_below(entry.value, pattern.split("/"), ())) if pattern else [(entry.value, ())]


def shape_at(shape: Shape, path: Steps) -> Shape:
    for step in path:
        shape = shape.child(step)
    return shape


def may_mislead(entry: Compiled, path: Steps) -> bool:
    """Whether a record may lack a field that it was meant to have, for a reason that has its own finding."""
    if entry.is_broken or any(other[: len(path)] == path for other in entry.rejected):
        return True
    start = "".join(f"{step}." for step in path)
    return any(each.code == codes.UNKNOWN_FIELD.name and each.path.startswith(start) for each in entry.findings)


def _below(value: Any, steps: list[str], path: Steps) -> Iterator[tuple[Map, Steps]]:
    if not steps:
        if isinstance(value, Map):
            yield value, path
    elif steps[0] == "*" and isinstance(value, Seq):
        for index, member in enumerate(value):
            yield from _below(member, steps[1:], (*path, index))
    elif isinstance(value, Map) and steps[0] in value:
        yield from _below(value[steps[0]], steps[1:], (*path, steps[0]))
