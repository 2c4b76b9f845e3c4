"""Reads and writes a character's stats. On a plain character, a stat is a base value plus what equipment adds."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Protocol

from .._data import paths


class Sheet(Protocol):
    """Keeps the stats of a character that has bounds, pools and bonuses, as a creature in a `Game` does."""

    def value(self, path: str) -> Any: ...

    def base(self, path: str) -> Any: ...

    def set_base(self, path: str, value: Any) -> None: ...

    def changing(self) -> AbstractContextManager[None]: ...

    def levelling(self) -> AbstractContextManager[None]: ...

    def for_change_to(self, path: str) -> AbstractContextManager[None]: ...


class HasSheet:
    """A character whose stats are asked of its sheet."""

    _sheet: Sheet

    def _buff(self, skill: Any, planned: Iterable[dict[str, Any]], seconds: float) -> bool:
        """Keep a skill's changes active for a time, with the bases untouched. False if there are none."""
        raise NotImplementedError


def find(character: Any, steps: Sequence[str]) -> Any:
    """The stat at the end of the steps, or MISSING."""
    if isinstance(character, HasSheet):
        return character._sheet.value("/".join(steps))
    value = paths.find(character, steps)
    if len(steps) == 2 and steps[0] in paths.KEYED_BY_ID:
        return with_equipment(value, paths.field(character, "equipped", None) or {}, steps)
    return value


def with_equipment(value: Any, equipped: Mapping[str, Any], steps: Sequence[str]) -> Any:
    """An attribute or a skill, plus what the worn items add. A bonus to one that is MISSING counts from 0."""
    if value is paths.MISSING or paths.is_number(value):
        for item in equipped.values():
            if item and paths.is_number(bonus := paths.find(item, steps)):
                value = bonus if value is paths.MISSING else value + bonus
    return value


def read(character: Any, path: str) -> Any:
    """The value at a path such as `attributes/strength`, with what equipment adds."""
    value = find(character, path.split("/"))
    is_lacked_skill = value is paths.MISSING and isinstance(character, HasSheet) and path.startswith("skills/")
    return 0 if is_lacked_skill else paths.present(value, path)


def number(character: Any, path: str) -> float:
    """As `read`, for a stat that has to be a number."""
    if not isinstance(character, HasSheet):
        return paths.numeric(find(character, path.split("/")), path)
    value = character._sheet.value(path)
    if type(value) is int:
        return value
    return 0 if value is paths.MISSING and path.startswith("skills/") else paths.numeric(value, path)


def rating(character: Any, section: str, name: str) -> float:
    """An attribute or a skill that counts as 0 when the character has none."""
    value = find(character, (section, name))
    return value if paths.is_number(value) else 0


def base(character: Any, path: str) -> Any:
    """The value that damage, costs and levels change, which leaves equipment out."""
    return character._sheet.base(path) if isinstance(character, HasSheet) else paths.read(character, path)


def set_base(character: Any, path: str, value: Any) -> None:
    if isinstance(character, HasSheet):
        character._sheet.set_base(path, value)
    else:
        paths.write(character, path, value)


def changing(character: Any) -> AbstractContextManager[None]:
    """Surrounds writes that can change stats and that count as one, such as swapping one helmet for another."""
    return character._sheet.changing() if isinstance(character, HasSheet) else nullcontext()


def for_change_to(character: Any, path: str) -> AbstractContextManager[None]:
    """Surrounds a lasting change to a base, and hides from it any bonus that it could otherwise keep for good."""
    return character._sheet.for_change_to(path) if isinstance(character, HasSheet) else nullcontext()
