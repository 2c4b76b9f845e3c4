"""Reports formulas, modifiers and totals that divide by something that can be 0."""

from collections.abc import Iterator
from contextlib import suppress

from ...analysis.amounts import LEVELS, range_of, with_constants
from ...analysis.modifiers import KINDS, modifiers_of
from ...base.codes import error
from ...base.findings import Finding, at_value, fault
from ...base.model import Map
from ...base.wording import listing, quote
from ...project.compilation import Compiled, Formula
from ...project.settings import Project
from ...runtime import dice
from ...runtime._data.paths import is_number
from ...runtime.dice.bounds import bounds
from ...runtime.dice.syntax import Bounds, Node, Product, Variable, parts
from ...runtime.skills.damage import critical_amount
from ..formulas import parse
from ..rule import Rule, at_member

CODE = error(
    "division-by-zero",
    "A modifier or a formula divides by something that can be 0, with `LVL` from 1 to 100. Dividing by another "
    "property is a warning.",
)
RULE = Rule(CODE)
_RATINGS = (0, 100)  # What a variable other than LVL is taken to range over.


@RULE.each_formula
def check_formula(formula: Formula, project: Project) -> Iterator[Finding]:
    """Every character has been level 1, but only the designer knows whether another variable is ever 0."""
    if "/" not in formula.text:
        return
    expression = parse(formula)
    known = _known_ranges(project)
    others = sorted(expression.variables - known.keys())
    for severity, names in (("error", []), ("warning", others)):
        try:
            bounds(expression.root, expression.text, dict.fromkeys(names, _RATINGS) | known)
        except dice.DiceError as problem:
            if "zero" in problem.reason:
                divisor = _divisor_names(expression.root, problem.column)
                causes = sorted(divisor.intersection(names) or divisor)
                message = f"This can divide by zero, depending on {listing(causes, 'and')}."
                hint = f"Divide by something that is never 0, such as max(1, {causes[0]})."
                yield fault(CODE, at_value(formula.spot), message, hint, path=formula.path, severity=severity)
            return


@RULE.each_entry(*KINDS)
def check_modifiers(entry: Compiled, project: Project) -> Iterator[Finding]:
    for fields, path, level_range in modifiers_of(entry, project):
        value = with_constants(fields.get("value"), project)
        divisor = range_of(value, level_range) if fields.get("operation") == "div" else None
        if divisor is None:
            if fields.get("operation") == "div" and (names := _names_that_zero(fields.get("value"), project)):
                message = f"This can divide by zero, depending on {listing(names, 'and')}."
                hint = f"Divide by something that is never 0, such as max(1, {fields['value']})."
                place = at_value(fields.at["value"])
                yield fault(CODE, place, message, hint, path=(*path, "value"), severity="warning")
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


def _names_that_zero(divisor: object, project: Project) -> list[str]:
    """The variables of a formula that can come to 0, or none if it cannot."""
    with suppress(dice.DiceError):  # A faulty formula has a finding of its own.
        if isinstance(divisor, str):
            expression, known = dice.parse(divisor), _known_ranges(project)
            others = sorted(expression.variables - known.keys())
            ends = bounds(expression.root, divisor, dict.fromkeys(others, _RATINGS) | known)
            return sorted(expression.variables) if ends and ends[0] <= 0 <= ends[1] else []
    return []


def _known_ranges(project: Project) -> dict[str, Bounds]:
    constants = {name: (value, value) for name, value in project.constants.items()}
    return constants | dict.fromkeys(("LVL", "target.LVL"), LEVELS)


def _divisor_names(node: Node, column: int | None) -> set[str]:
    """The variables in the divisor whose `/` is at a column, or with None, all of them."""
    for factor in node.factors if isinstance(node, Product) else ():
        if factor.column == column:
            return _divisor_names(factor.node, None)
    if isinstance(node, Variable) and column is None:
        return {node.name}
    return {name for part in parts(node) for name in _divisor_names(part, column)}


def _critical_reaches_zero(skill: Map, low: float, high: float) -> bool:
    def number(name: str, default: float) -> float:
        return value if is_number(value := skill.get(name)) else default  # A formula is left to the runtime's refusal.

    return bool(skill.get("criticalChance")) and critical_amount(low, number) * critical_amount(high, number) <= 0
