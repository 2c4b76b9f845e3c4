"""Rolls the dice and formulas in content, filling in each variable from the stats of the user or the target."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from .. import dice
from .._data import entries
from .._data.entries import Catalog, Entry, Variables
from .._data.paths import PathError
from ..chance import DEFAULT_RNG
from ..dice.bounds import bounds
from ..dice.syntax import TARGET, Bounds
from . import stats

AMOUNT = "AMOUNT"  # In an effect's own formulas, the amount that it is used with.
_NONE: Mapping[str, float] = {}


class Scene(NamedTuple):
    """Whose stats a formula reads. `given` has values that take the place of looking a name up."""

    user: Any
    target: Any = None
    given: Mapping[str, float] = _NONE


def is_formula(text: str, known: Variables) -> bool:
    """For a field that also takes a word. `2d6` and `LVL` are formulas, but `frozen`, `DEAD` and `d` are words."""
    try:
        names = dice.parse(text).variables
    except dice.DiceError:
        return False
    text = text.strip()
    return text.removeprefix(TARGET) in known or not (text.isalpha() or text in names)


def names_in(formula: float | str) -> frozenset[str]:
    return dice.parse(formula, exact=True).variables if isinstance(formula, str) else frozenset()


class Formulas:
    """Rolls the formulas of `source`, which is content or an entry. `variables` adds to the names that it knows.

    With `exact`, a division keeps its fraction. That is so in each field that the first release had no formula in.
    """

    def __init__(self, source: Catalog | Entry, rng: Random | None, variables: Variables | None = None) -> None:
        self.rng = rng or DEFAULT_RNG
        self.names = {**entries.DEFAULT_VARIABLES, **entries.variables(source), **(variables or {})}

    def roll(self, formula: float | str, scene: Scene, exact: bool = False) -> tuple[float, dice.Roll | None]:
        """The amount, and the roll behind it unless it was a plain number."""
        if not isinstance(formula, str):
            return formula, None
        expression = dice.parse(formula, exact)
        roll = dice.roll(expression, self.rng, self._values(expression, scene))
        return roll.total, roll

    def amount(self, formula: float | str, scene: Scene, exact: bool = False) -> float:
        return self.roll(formula, scene, exact)[0] if isinstance(formula, str) else formula

    def foresee(self, formula: float | str, scene: Scene) -> Bounds | None:
        """The range of a formula in this scene. Raises now what rolling it could raise later."""
        if not isinstance(formula, str):
            return formula, formula
        expression = dice.parse(formula)
        ranges = {name: (value, value) for name, value in self._values(expression, scene).items()}
        return bounds(expression.root, formula, ranges) if ranges else expression.bounds

    def value(self, name: str, scene: Scene) -> float:
        """What one name stands for."""
        if name in scene.given:
            return scene.given[name]
        whose, meaning = scene.user, self.names.get(name)
        if meaning is None:
            whose, meaning = scene.target, self.names[name.removeprefix(TARGET)]
            if whose is None:
                raise PathError(name, "needs a target")
        return stats.number(whose, meaning) if isinstance(meaning, str) else meaning

    def _values(self, expression: dice.Expression, scene: Scene) -> dict[str, float]:
        values = {}
        for name in sorted(expression.variables):
            if name not in self.names and name not in scene.given and name.removeprefix(TARGET) not in self.names:
                reason = f"The variable {name} has no path. Pass variables=content.variables."
                raise dice.DiceError(reason, expression.text, expression.text.index(name) + 1)
            values[name] = self.value(name, scene)
        return values
