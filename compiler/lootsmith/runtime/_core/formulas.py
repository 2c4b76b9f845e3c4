"""Rolls the dice and formulas in content, filling in each variable from the stats of the user or the target."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from .. import dice
from .._data import entries
from .._data.entries import Catalog, Entry, Variables
from .._data.errors import NoAnswerError
from .._data.paths import PathError
from ..chance import DEFAULT_RNG
from ..dice.bounds import bounds
from ..dice.syntax import TARGET, Bounds, pools_in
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


def has_dice(formula: str) -> bool:
    return _parsed(formula, True)[2]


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
        expression, names, is_random = _parsed(formula, exact)
        values = [self.value(name, scene, formula) for name in names]
        if is_random or not exact:
            roll = dice.roll(expression, self.rng, dict(zip(names, values, strict=True)) if names else None)
        else:
            roll = _without_dice(formula, *values)
        return roll.total, roll

    def amount(self, formula: float | str, scene: Scene, exact: bool = False) -> float:
        return self.roll(formula, scene, exact)[0] if isinstance(formula, str) else formula

    def amount_or_zero(self, formula: float | str, scene: Scene, exact: bool = False) -> float:
        """For what is no action, and so cannot be refused where its formula has no answer."""
        try:
            return self.amount(formula, scene, exact)
        except NoAnswerError:
            return 0

    def foresee(self, formula: float | str, scene: Scene, exact: bool = False) -> Bounds | None:
        """The range of a formula in this scene. Raises now what rolling it could raise later."""
        if not isinstance(formula, str):
            return formula, formula
        expression, names, _ = _parsed(formula, exact)
        ranges = {
            name: (value := self.value(name, scene, formula), value)
            for name in names
            if name != AMOUNT or name in self.names
        }
        return bounds(expression.root, formula, ranges) if ranges else expression.bounds

    def value(self, name: str, scene: Scene, formula: str = "") -> float:
        """What one name stands for. `formula` is for the error."""
        whose, target, given = scene
        if name in given:
            return given[name]
        meaning = self.names.get(name)
        if meaning is None:
            whose, meaning = target, self.names.get(name.removeprefix(TARGET))
            if meaning is None:
                reason = f"The variable {name} has no path. Pass variables=content.variables."
                raise dice.DiceError(reason, formula, formula.find(name) + 1)
            if whose is None:
                raise PathError(name, "needs a target")
        return stats.number(whose, meaning) if isinstance(meaning, str) else meaning


@lru_cache(4096)
def _parsed(formula: str, exact: bool) -> tuple[dice.Expression, tuple[str, ...], bool]:
    """The expression, its variables in order, and whether it has dice."""
    expression = dice.parse(formula, exact)
    return expression, tuple(sorted(expression.variables)), bool(pools_in(expression.root))


@lru_cache(4096, typed=True)
def _without_dice(formula: str, *values: float) -> dice.Roll:
    """A fight asks the same few formulas of the same few stats again and again."""
    expression, names, _ = _parsed(formula, True)
    return dice.roll(expression, None, dict(zip(names, values, strict=True)))
