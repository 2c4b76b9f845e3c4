"""Reports formulas, modifiers and totals that divide by something that can be 0."""

from collections.abc import Iterator

from ...analysis.amounts import LEVELS, range_of
from ...analysis.modifiers import KINDS, modifiers_of
from ...base.codes import error
from ...base.findings import Finding, Place, at_value, fault
from ...base.model import Map, Steps
from ...base.wording import listing, quote
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime import dice
from ...runtime.dice.bounds import bounds
from ...runtime.skills.damage import critical_amount
from ..formulas import parsed_formulas
from ..rule import Rule, at_member

CODE = error(
    "division-by-zero",
    "A modifier or a formula divides by something that can be 0, with `LVL` from 1 to 100. Dividing by another "
    "property is a warning.",
)
RULE = Rule(CODE)
_RATINGS = (0, 100)  # What a variable other than LVL is taken to range over.


@RULE.each_entry(abstract_too=True)
def check_formulas(entry: Compiled, _project: Project) -> Iterator[Finding]:
    for (path, text, spot), expression in parsed_formulas(entry):
        if expression.variables and "/" in text:
            yield from _zero_divisor(expression, at_value(spot), path)


@RULE.each_entry(*KINDS)
def check_modifiers(entry: Compiled, _project: Project) -> Iterator[Finding]:
    for fields, path, level_range in modifiers_of(entry):
        divisor = range_of(fields.get("value"), level_range) if fields.get("operation") == "div" else None
        if divisor is None:
            continue
        low, high = divisor
        if low <= 0 <= high:
            message = f"This {'divides' if low == high else 'can divide'} by zero."
        elif path[0] == "targetEffects" and _critical_reaches_zero(entry.value, low, high):
            message = "On a critical, this can divide by zero."
        else:
            continue
        yield at_member(CODE, fields, (*path, "value"), message, "Divide by something that is never 0.")


@RULE.each_entry("skills")
def check_totals(entry: Compiled, _project: Project) -> Iterator[Finding]:
    skill = entry.value
    for key, operation in skill.get("propertiesTotalOperators", {}).items():
        if operation == "div":
            place, path = at_value(skill["propertiesTotalOperators"].at[key]), ("propertiesTotalOperators", key)
            message = f"This divides by {quote(key)}, so the skill fails whenever that is 0."
            hint = "Use dec_p, unless the property can never be 0."
            yield fault(CODE, place, message, hint, path=path, severity="warning")


def _critical_reaches_zero(skill: Map, low: float, high: float) -> bool:
    return bool(skill.get("criticalChance")) and critical_amount(low, skill.get) * critical_amount(high, skill.get) <= 0


def _zero_divisor(expression: dice.Expression, place: Place, path: Steps) -> Iterator[Finding]:
    """Every character has been level 1, but only the designer knows whether another variable is ever 0."""
    others = sorted(expression.variables - {"LVL"})
    for severity, names in (("error", []), ("warning", others)):
        try:
            bounds(expression.root, expression.text, dict.fromkeys(names, _RATINGS) | {"LVL": LEVELS})
        except dice.DiceError as problem:
            if "zero" in problem.reason:
                message = f"This can divide by zero, depending on {listing(names or ['LVL'], 'and')}."
                hint = "Divide by something that is never 0, such as (LVL + 1)."
                yield fault(CODE, place, message, hint, path=path, severity=severity)
            return
