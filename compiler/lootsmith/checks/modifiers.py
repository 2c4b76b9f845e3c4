"""Catches the modifiers and conditions that the schemas allow but the runtime could not apply."""

from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, Note, at_value, fault
from ..base.model import Map, Steps
from ..base.wording import shown
from ..project.settings import Project
from ..runtime._core.formulas import is_formula
from ..runtime._core.operations import ARITHMETIC
from ..runtime.dice.syntax import Bounds
from .formulas import LEVELS, check_formula, range_of

_IRREVERSIBLE = {"mul": 0, "inc_p": -100, "dec_p": 100}  # The value at which each leaves 0, whatever was there.


def check_conditions(holder: Map, field: str, path: Steps) -> Iterator[Finding]:
    for index, condition in enumerate(holder.get(field, ())):
        if isinstance(condition.get("value"), bool) and condition.get("conditional", "eq") not in ("eq", "ne"):
            message = f"Nothing is more or less than {shown(condition['value'])}, so this never holds."
            hint = "Compare with a number, or use eq or ne."
            yield at_member(codes.INVALID_VALUE, condition, (*path, field, index, "value"), message, hint)


def check_modifier(
    modifier: Map, path: Steps, project: Project, critical: Map | None, lvl: Bounds = LEVELS
) -> Iterator[Finding]:
    """`critical` is the skill whose criticals raise the modifier's value, if any. `lvl` is the range of LVL."""
    yield from check_conditions(modifier, "conditions", path)
    if "minValue" in modifier and modifier["minValue"] > modifier.get("maxValue", modifier["minValue"]):
        message = f"minValue is more than maxValue ({modifier['maxValue']})."
        yield at_member(codes.INVALID_VALUE, modifier, (*path, "minValue"), message, "Swap the two.")
    operation, value, path = modifier.get("operation"), modifier.get("value"), (*path, "value")
    if operation == "method" and not isinstance(value, str | None):
        message = f"With method, the value is the name of one of the game's functions, not {shown(value)}."
        yield at_member(
            codes.INVALID_VALUE, modifier, path, message, "Ask a programmer for the name, or use another operation."
        )
    elif operation in ARITHMETIC and isinstance(value, bool):
        message = f"{operation} needs a number, a dice roll or a formula, not {shown(value)}."
        yield at_member(codes.INVALID_VALUE, modifier, path, message, "To make a property true or false, use set.")
    elif isinstance(value, str) and (operation in ARITHMETIC or (operation == "set" and is_formula(value, {}))):
        yield from check_formula(value, modifier.at["value"], path, project)
    if operation == "div" and (bounds := range_of(value, lvl)):
        hint = "Divide by something that is never 0."
        if bounds[0] <= 0 <= bounds[1]:
            yield at_member(codes.DIVISION_BY_ZERO, modifier, path, f"This {_verb(bounds, 'divide')} by zero.", hint)
        elif critical and critical.get("criticalChance"):
            times, plus = critical.get("criticalMultiplier", 1), critical.get("criticalFixedValue", 0)
            if (bounds[0] * times + plus) * (bounds[1] * times + plus) <= 0:
                yield at_member(codes.DIVISION_BY_ZERO, modifier, path, "On a critical, this can divide by zero.", hint)


def check_reversible(modifier: Map, path: Steps, lvl: Bounds) -> Iterator[Finding]:
    fatal, bounds = _IRREVERSIBLE.get(modifier.get("operation", "")), range_of(modifier.get("value"), lvl)
    if fatal is not None and bounds and bounds[0] <= fatal <= bounds[1]:
        message = f"This {_verb(bounds, 'leave')} the property at 0, which losing the level could not undo."
        hint = f"Use a value that is never {fatal}, or set with the value 0, which remembers what was there."
        yield at_member(codes.IRREVERSIBLE_MODIFIER, modifier, (*path, "value"), message, hint)


def _verb(bounds: tuple[float, float], verb: str) -> str:
    return f"{verb}s" if bounds[0] == bounds[1] else f"can {verb}"


def at_member(
    code: codes.Code, holder: Map, path: Steps, message: str, hint: str, notes: list[Note] | None = None
) -> Finding:
    """A finding at the value of the last step of the path."""
    return fault(code, at_value(holder.at[str(path[-1])]), message, hint, path=path, notes=notes or ())
