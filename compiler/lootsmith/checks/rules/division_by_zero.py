"""Reports formulas, modifiers and totals that divide by something that can be 0."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from ...analysis.amounts import LEVELS, range_of, variables_in, with_constants
from ...analysis.modifiers import KINDS, modifiers_of
from ...base.codes import error
from ...base.findings import Finding, at_value, fault
from ...base.model import Map
from ...base.wording import listing, quote
from ...project.compilation import Compilation, Compiled, Formula
from ...project.settings import Project
from ...runtime import dice
from ...runtime._core.defaults import DEFAULTS
from ...runtime._data.paths import is_number
from ...runtime._game.declarations import path_to
from ...runtime.dice.bounds import bounds
from ...runtime.dice.syntax import TARGET, Bounds, Node, Product, Variable, parts
from ...runtime.skills.damage import critical_amount
from ..formulas import formulas_in, parse
from ..rule import Rule, at_member

CODE = error(
    "division-by-zero",
    "A modifier or a formula divides by something that can be 0, with `LVL` from 1 to 100. Dividing by another "
    "property is a warning, unless with `[game]` its `min` rules 0 out.",
)
RULE = Rule(CODE)
_Ranges = dict[str, Bounds]
_RATINGS = (0, 100)  # What a variable other than LVL is taken to range over.


@RULE.each_formula
def check_formula(formula: Formula, project: Project) -> Iterator[Finding]:
    """Every character has been level 1, but only the designer knows whether another variable is ever 0."""
    if "/" in formula.text:
        known = _known_ranges(project)
        if finding := _division_in(formula, known, "error"):
            yield finding
        elif project.game is None:
            yield from _division_by_stat(formula, known, {})


@RULE.whole_game
def check_stats(game: Compilation) -> Iterator[Finding]:
    """With `[game]`, an attribute's `min` and `max` say what a variable can be."""
    project, known, stats = game.project, _known_ranges(game.project), _declared_ranges(game)
    for _, formula in formulas_in(game, game.entries) if project.game is not None else ():
        if "/" in formula.text and variables_in(formula.text) and not _division_in(formula, known, "error"):
            yield from _division_by_stat(formula, known, stats)
    for entry in (entry for kind in KINDS for entry in game.entries.get(kind, {}).values()):
        for fields, path, _ in modifiers_of(entry, project):
            if fields.get("operation") == "div" and (names := _stats_that_zero(fields.get("value"), known, stats)):
                message = f"This can divide by zero, depending on {listing(names, 'and')}."
                hint = f"Divide by something that is never 0, such as max(1, {fields['value']})."
                place = at_value(fields.at["value"])
                yield fault(CODE, place, message, hint, path=(*path, "value"), severity="warning")


@RULE.each_entry(*KINDS)
def check_modifiers(entry: Compiled, project: Project) -> Iterator[Finding]:
    for fields, path, level_range in modifiers_of(entry, project):
        value = with_constants(fields.get("value"), project)
        divisor = range_of(value, level_range) if fields.get("operation") == "div" else None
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


def _division_in(formula: Formula, ranges: _Ranges, severity: str, stats: Collection[str] = ()) -> Finding | None:
    expression = parse(formula)
    try:
        bounds(expression.root, expression.text, ranges)
    except dice.DiceError as problem:
        if "zero" in problem.reason:
            divisor = _divisor_names(expression.root, problem.column)
            causes = sorted(divisor.intersection(stats) or divisor)
            message = f"This can divide by zero, depending on {listing(causes, 'and')}."
            safe = f"max(1, {causes[0]})" if len(divisor) == 1 else "max(1, ...) around all that follows the /"
            hint = f"Divide by something that is never 0, such as {safe}."
            return fault(CODE, at_value(formula.spot), message, hint, path=formula.path, severity=severity)
    return None


def _division_by_stat(formula: Formula, known: _Ranges, declared: _Ranges) -> Iterator[Finding]:
    stats = _stat_ranges(formula.text, known, declared)
    if finding := _division_in(formula, stats | known, "warning", stats):
        yield finding


def _stats_that_zero(divisor: object, known: _Ranges, declared: _Ranges) -> list[str]:
    """The stats in a formula that can come to 0, or none if it cannot."""
    if isinstance(divisor, str) and (stats := _stat_ranges(divisor, known, declared)):
        with suppress(dice.DiceError):  # A formula that itself divides by zero has a finding of its own.
            ends = bounds(dice.parse(divisor).root, divisor, stats | known)
            return sorted(stats) if ends and ends[0] <= 0 <= ends[1] else []
    return []


def _stat_ranges(text: str, known: _Ranges, declared: _Ranges) -> _Ranges:
    return {name: declared.get(name.removeprefix(TARGET), _RATINGS) for name in variables_in(text) - known.keys()}


def _declared_ranges(game: Compilation) -> _Ranges:
    """By variable, for those that stand for an attribute."""
    attributes = game.entries.get("attributes", {}) if game.project.game is not None else {}
    by_path = {path_to(key): entry.value for key, entry in attributes.items()}
    ranges: _Ranges = {}
    for name, path in game.project.variables.items():
        if path in by_path:
            low, high = by_path[path].get("min", _RATINGS[0]), by_path[path].get("max")
            ranges[name] = low, max(low, high if is_number(high) else _RATINGS[1])
    return ranges


def _known_ranges(project: Project) -> _Ranges:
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
    def number(name: str) -> float:
        """A formula is left to the runtime's refusal."""
        return value if is_number(value := skill.get(name)) else float(DEFAULTS[name])

    return bool(skill.get("criticalChance")) and critical_amount(low, number) * critical_amount(high, number) <= 0
