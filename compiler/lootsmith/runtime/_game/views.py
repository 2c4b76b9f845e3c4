"""A creature's `attributes` and `skills`, for the rules and handlers that take it for a plain character."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._data.numbers import snap
from .._data.paths import MISSING, is_number

if TYPE_CHECKING:
    from .creature import Creature


class StatView(Mapping[str, Any]):
    """Reads values in play. Writing one moves its base by as much, so `+=` keeps nothing that is temporary."""

    def __init__(self, owner: Creature, section: str) -> None:
        self._owner, self._section = owner, section

    def __getitem__(self, name: str) -> Any:
        value = self._owner._sheet.value(f"{self._section}/{name}")
        if value is MISSING:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        sheet, path, now = self._owner._sheet, f"{self._section}/{name}", self.get(name)
        sheet.set_base(path, snap(sheet.base(path) + value - now) if is_number(value) and is_number(now) else value)

    def __iter__(self) -> Iterator[str]:
        owner = self._owner
        declared = (attribute.id for attribute in owner.game._declared.attributes.values())
        others = owner._class_skills if self._section == "skills" else declared
        return iter(dict.fromkeys((*owner._sheet.fields[self._section], *others)))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
