"""Both forms of modifier: a number or percentage applied to a number, and an entry applied to a property."""

import re
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from ._core import changes
from ._core.conditions import holds
from ._core.formulas import Formulas, Scene
from ._core.operations import ModifierError
from ._data.entries import Variables
from ._data.paths import is_number

__all__ = ["Modifier", "ModifierError", "apply", "create", "holds", "register_method"]

_PERCENT = re.compile(r"([+-]?(?:[0-9]*\.)?[0-9]+)%")


def apply(number: float, modifier: float | str) -> float:
    """Add a number, or a percentage such as "+12%". The result is not rounded."""
    if not is_number(number):
        raise ModifierError(f"Only a number can be modified, not {number!r}.")
    if is_number(modifier):
        return number + modifier
    percent = _PERCENT.fullmatch(modifier) if isinstance(modifier, str) else None
    if percent is None:
        raise ModifierError(f"{modifier!r} is neither a number nor a percentage such as '+12%'.")
    return number + number * (float(percent[1]) / 100)


def register_method(name: str, apply: changes.Method, revert: changes.Method | None = None) -> None:
    """Name a function for the `method` operation. Each takes the current value and the target, and gives the new value.

    Without `revert`, reverting restores the earlier value.
    """
    changes.METHODS[name] = apply, revert


class Modifier:
    """One modifier entry. It remembers what it did to each target until that is reverted."""

    def __init__(self, entry: Mapping[str, Any], rng: Random | None = None, variables: Variables | None = None) -> None:
        changes.check_shape(entry)
        self.entry = entry
        self._formulas = Formulas(entry, rng, variables)
        # Plain arithmetic reverts from the entry alone, so it need not keep its targets alive.
        self._remembers = entry["operation"] == "set" or not is_number(entry["value"]) or "conditions" in entry
        self._applied: dict[int, list[tuple[Any, list[changes.Change]]]] = {}

    def apply(self, target: Any, user: Any = None) -> bool:
        """Change the target, unless a condition fails. A formula reads `user`, or else the target."""
        made = changes.make(self._planned(target, target if user is None else user), target)
        if self._remembers:
            self._applied.setdefault(id(target), []).append((target, made))
        return bool(made)

    def revert(self, target: Any) -> bool:
        """Revert the latest `apply` on this target. If its conditions had stopped that, nothing changes."""
        history = self._applied.get(id(target))
        made = history[-1][1] if history else list(self._planned(target, target))
        changes.revert(made, target)
        if history:
            history.pop()
            if not history:
                del self._applied[id(target)]
        return bool(made)

    def _planned(self, target: Any, user: Any) -> Iterator[changes.Change]:
        return changes.planned([self.entry], target, Scene(user, target), self._formulas)


def create(entry: Mapping[str, Any], *, rng: Random | None = None, variables: Variables | None = None) -> Modifier:
    """A modifier from `{propertyKey, operation, value}`, with any clamps and conditions."""
    return Modifier(entry, rng, variables)
