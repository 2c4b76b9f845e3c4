"""Checks a dice roll or formula with the runtime's own parser."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..base import codes
from ..base.findings import Finding, Place, at_value, fault
from ..base.model import Spot, Steps
from ..base.suggest import Speller
from ..base.wording import listing, number_hint, quote
from ..project.settings import Project
from ..runtime import dice
from ..runtime.dice.bounds import bounds
from ..runtime.dice.syntax import Bounds

LEVELS = (1, 100)
_RATINGS = (0, 100)


def check_formula(text: str, spot: Spot, path: Steps, project: Project) -> Iterator[Finding]:
    place = at_value(spot)
    try:
        expression = dice.parse(text)
    except dice.DiceError as error:
        message = f"{quote(text)} is not a number, a dice roll or a formula."
        hint = number_hint(text) or f"{error.reason} (At character {error.column}.) Write it like 4, 2d6+1 or 8*LVL."
        yield fault(codes.INVALID_VALUE, place, message, hint, path=path)
        return
    for name in sorted(expression.variables - project.variables.keys()):
        otherwise = f'Say what it means under [variables] in lootsmith.toml, like {name} = "attributes/strength".'
        hint = Speller(project.variables).hint(name, otherwise)
        yield fault(codes.INVALID_VALUE, place, f"The formula names {name}, which is not a variable.", hint, path=path)
    for message, hint in dice.traps(text):
        yield fault(codes.DICE_TRAP, place, message, hint, path=path)
    if expression.variables and "/" in text:
        yield from _check_divisors(expression, place, path)


def range_of(value: Any, levels: Bounds = LEVELS) -> Bounds | None:
    """What a number or a formula can come to. None if it is faulty, or names a variable other than LVL."""
    if type(value) in (int, float):
        return value, value
    with suppress(dice.DiceError):
        return bounds(dice.parse(value).root, value, {"LVL": levels}) if isinstance(value, str) else None
    return None


def _check_divisors(expression: dice.Expression, place: Place, path: Steps) -> Iterator[Finding]:
    """Every character has been level 1, but only the designer knows whether another variable is ever 0."""
    others = sorted(expression.variables - {"LVL"})
    for severity, names in (("error", []), ("warning", others)):
        try:
            bounds(expression.root, expression.text, dict.fromkeys(names, _RATINGS) | {"LVL": LEVELS})
        except dice.DiceError as error:
            if "zero" in error.reason:
                message = f"This can divide by zero, depending on {listing(names or ['LVL'], 'and')}."
                hint = "Divide by something that is never 0, such as (LVL + 1)."
                yield fault(codes.DIVISION_BY_ZERO, place, message, hint, path=path, severity=severity)
            return
