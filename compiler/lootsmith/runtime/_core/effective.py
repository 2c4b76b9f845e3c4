"""A character's effective values: its base values, plus what its equipped items add."""

from collections.abc import Sequence
from typing import Any

from .._data import paths


def find(character: Any, steps: Sequence[str]) -> Any:
    """The effective value at the end of the steps, or MISSING. A bonus to a value that it lacks counts from 0."""
    value = paths.find(character, steps)
    if len(steps) == 2 and steps[0] in paths.KEYED_BY_ID and (value is paths.MISSING or paths.is_number(value)):
        for item in (paths.field(character, "equipped", None) or {}).values():
            bonus = paths.find(item, steps)
            if paths.is_number(bonus):
                value = bonus if value is paths.MISSING else value + bonus
    return value


def read(character: Any, path: str) -> Any:
    """The value at a path such as `attributes/strength`, with what equipment adds."""
    return paths.present(find(character, path.split("/")), path)


def number(character: Any, path: str) -> float:
    return paths.numeric(find(character, path.split("/")), path)


def rating(character: Any, section: str, name: str) -> float:
    """An attribute or a skill that counts as 0 when the character has none."""
    value = find(character, (section, name))
    return value if paths.is_number(value) else 0
