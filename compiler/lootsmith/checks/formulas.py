"""Validates dice rolls and formulas with the runtime's own parser."""

from collections.abc import Iterator

from ..analysis.modifiers import modifiers_of
from ..base import codes
from ..base.findings import Finding, at_value, fault
from ..base.suggest import Speller
from ..base.wording import number_hint, quote
from ..project.compilation import Compiled, Formula
from ..project.settings import Project
from ..runtime import dice
from ..runtime._core.formulas import is_formula
from ..runtime._core.operations import ARITHMETIC


def validate_formula(formula: Formula, project: Project) -> Iterator[Finding]:
    path, text, spot = formula
    try:
        expression = dice.parse(text)
    except dice.DiceError as error:
        message = f"{quote(text)} is not a number, a dice roll or a formula."
        hint = number_hint(text) or f"{error.reason} (At character {error.column}.) Write it like 4, 2d6+1 or 8*LVL."
        yield fault(codes.INVALID_VALUE, at_value(spot), message, hint, path=path)
        return
    for name in sorted(expression.variables - project.variables.keys()):
        otherwise = f'Say what it means under [variables] in lootsmith.toml, like {name} = "attributes/strength".'
        hint = Speller(project.variables).hint(name, otherwise)
        message = f"The formula names {name}, which is not a variable."
        yield fault(codes.INVALID_VALUE, at_value(spot), message, hint, path=path)


def modifier_formulas(entry: Compiled) -> Iterator[Formula]:
    """No schema can mark these, since a modifier's operation decides whether its value is a formula or a word."""
    for fields, path, _ in modifiers_of(entry):
        operation, value = fields.get("operation"), fields.get("value")
        if isinstance(value, str) and (operation in ARITHMETIC or (operation == "set" and is_formula(value, {}))):
            yield Formula((*path, "value"), value, fields.at["value"])


def parsed_formulas(entry: Compiled) -> Iterator[tuple[Formula, dice.Expression]]:
    """The entry's formulas, less those that have been reported as unreadable."""
    for formula in (*entry.formulas, *(() if entry.abstract else modifier_formulas(entry))):
        try:
            yield formula, dice.parse(formula.text)
        except dice.DiceError:
            continue
