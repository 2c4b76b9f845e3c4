"""Rolls the dice and formulas in content, filling in each variable from the user's stats."""

from collections.abc import Mapping
from random import Random
from typing import Any

from .. import dice
from .._data import entries
from .._data.entries import Catalog, Entry
from ..chance import DEFAULT_RNG
from ..dice.bounds import bounds
from ..dice.syntax import Bounds
from . import stats


def is_formula(text: str, known: Mapping[str, str]) -> bool:
    """For a field that also takes a word. `2d6` and `LVL` are formulas, but `frozen`, `DEAD` and `d` are words."""
    try:
        names = dice.parse(text).variables
    except dice.DiceError:
        return False
    return text.strip() in known or not (text.strip().isalpha() or text.strip() in names)


class Formulas:
    """Rolls the formulas of `source`, which is content or an entry. `variables` adds to the names that it knows."""

    def __init__(self, source: Catalog | Entry, rng: Random | None, variables: Mapping[str, str] | None = None) -> None:
        self.rng = rng or DEFAULT_RNG
        self.paths = {**entries.DEFAULT_VARIABLES, **entries.variables(source), **(variables or {})}

    def values(self, formula: float | str, user: Any) -> dict[str, float]:
        """The variables that a formula names, read from the user."""
        if not isinstance(formula, str):
            return {}
        names = sorted(dice.parse(formula).variables)
        if unbound := [name for name in names if name not in self.paths]:
            reason = f"The variable {unbound[0]} has no path. Pass variables=content.variables."
            raise dice.DiceError(reason, formula, formula.index(unbound[0]) + 1)
        return {name: stats.number(user, self.paths[name]) for name in names}

    def foresee(self, formula: float | str, user: Any) -> Bounds | None:
        """The range of a formula for this user. Raises now what rolling it could raise later."""
        if not isinstance(formula, str):
            return formula, formula
        expression, values = dice.parse(formula), self.values(formula, user)
        ranges = {name: (value, value) for name, value in values.items()}
        return bounds(expression.root, formula, ranges) if ranges else expression.bounds

    def roll(self, formula: float | str, user: Any) -> tuple[float, dice.Roll | None]:
        """The amount, and the roll behind it unless it was a plain number."""
        if isinstance(formula, int | float):
            return formula, None
        roll = dice.roll(formula, self.rng, self.values(formula, user))
        return roll.total, roll

    def amount(self, formula: float | str, user: Any) -> float:
        return self.roll(formula, user)[0]
