"""Reads and writes a character's stats. A stat is a base value, plus what the equipped items add."""

from collections.abc import Sequence
from typing import Any

from .._data import paths


def find(character: Any, steps: Sequence[str]) -> Any:
    """The stat at the end of the steps, or MISSING. A bonus to a stat that the character lacks counts from 0."""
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
    """As `read`, for a stat that has to be a number."""
    return paths.numeric(find(character, path.split("/")), path)


def rating(character: Any, section: str, name: str) -> float:
    """An attribute or a skill that counts as 0 when the character has none."""
    value = find(character, (section, name))
    return value if paths.is_number(value) else 0


def base(character: Any, path: str) -> Any:
    """The value that damage, costs and modifiers change, which leaves equipment out."""
    return paths.read(character, path)


def set_base(character: Any, path: str, value: Any) -> None:
    paths.write(character, path, value)
