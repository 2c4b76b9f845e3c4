"""Finds the formulas that no schema marks, and validates any formula with the runtime's own parser."""

from collections.abc import Iterable, Iterator

from ..analysis.modifiers import modifiers_of
from ..base import codes
from ..base.findings import Finding, at_value, fault
from ..base.suggest import Speller
from ..base.wording import number_hint, quote
from ..project.compilation import Compilation, Compiled, Formula
from ..project.settings import Project
from ..read.project_file import project_kind
from ..runtime import dice
from ..runtime._core.formulas import AMOUNT, is_formula
from ..runtime._core.operations import ARITHMETIC
from ..runtime.dice.syntax import TARGET, pools_in
from .annotated import find_annotated

_MODIFIER_TRAITS = {"effects": frozenset({"exact", "amount"}), "classPaths": frozenset({"no-target"})}


def parse(formula: Formula) -> dice.Expression:
    return dice.parse(formula.text, "exact" in formula.traits)


def validate_formula(formula: Formula, project: Project) -> Iterator[Finding]:
    for message, hint in _mistakes(formula, project):
        yield fault(codes.INVALID_VALUE, at_value(formula.spot), message, hint, path=formula.path)


def modifier_formulas(entry: Compiled, project: Project) -> Iterator[Formula]:
    """No schema can mark these, since a modifier's operation decides whether its value is a formula or a word."""
    for fields, path, _ in modifiers_of(entry, project):
        operation, value = fields.get("operation"), fields.get("value")
        if isinstance(value, str) and (operation in ARITHMETIC or (operation == "set" and is_formula(value, {}))):
            yield Formula((*path, "value"), value, fields.at["value"], _MODIFIER_TRAITS.get(entry.kind, frozenset()))


def game_table_formulas(project: Project) -> list[Formula]:
    found = find_annotated(project.game, project_kind().shape.child("game")).formulas if project.game else []
    return [formula._replace(path=("game", *formula.path)) for formula in found]


def formulas_in(game: Compilation, kinds: Iterable[str]) -> Iterator[tuple[Compiled | None, Formula]]:
    """Those of `[game]`, under None, and those of each entry of these kinds that has no error."""
    project = game.project
    yield from ((None, formula) for formula in game_table_formulas(project))
    for kind in kinds:
        for entry in game.entries.get(kind, {}).values():
            if not any(finding.severity == "error" for finding in entry.findings):
                found = find_annotated(entry.value, project.kind(kind).shape).formulas
                yield from ((entry, formula) for formula in (*found, *modifier_formulas(entry, project)))


def _mistakes(formula: Formula, project: Project) -> Iterator[tuple[str, str]]:
    text, traits = formula.text, formula.traits
    try:
        expression = parse(formula)
    except dice.DiceError as error:
        hint = number_hint(text) or f"{error.reason} (At character {error.column}.) Write it like 4, 2d6+1 or 8*LVL."
        yield f"{quote(text)} is not a number, a dice roll or a formula.", hint
        return
    if "no-dice" in traits and pools_in(expression.root):
        yield "This has dice, but a stat has to be the same each time it is read.", "Write a formula without dice."
    for written in sorted(expression.variables):
        name = written.removeprefix(TARGET)
        if name != written and "no-target" in traits:
            yield f"The formula names {written}, but nobody is its target.", f"For the creature's own, write {name}."
        elif name in project.variables or name in project.constants or (written == AMOUNT and "amount" in traits):
            continue
        elif name == AMOUNT:
            yield f"{written} means nothing here.", "AMOUNT is for a damage formula, and for an effect's modifiers."
        else:
            otherwise = f'Say what it means under [variables] in lootsmith.toml, like {name} = "attributes/strength".'
            yield f"The formula names {name}, which is not a variable.", Speller(project.names).hint(name, otherwise)
