"""The rules that check content, one to a file. They are found by this folder, so nothing else lists them."""

from collections.abc import Iterator, Mapping
from functools import cache

from ...base import codes
from ...base.findings import Finding
from ...host.packages import modules
from ...project.compilation import Compilation, Formula
from ...project.settings import Project
from ..formulas import game_table_formulas, validate_formula
from ..rule import EntryFunction, Rule


@cache
def all_rules() -> tuple[Rule, ...]:
    return tuple(module.RULE for module in modules(__name__))


@cache
def known_codes() -> Mapping[str, codes.Code]:
    """Every code that a finding can have, by name."""
    shared = [value for value in vars(codes).values() if isinstance(value, codes.Code)]
    return {code.name: code for code in (*shared, *(rule.code for rule in all_rules()))}


@cache
def entry_checks(kind: str, abstract: bool) -> tuple[EntryFunction, ...]:
    """The functions to run on an entry."""
    checks = (check for rule in all_rules() for check in rule.entry_checks)
    return tuple(
        run for run, kinds, abstract_too in checks if kind in (kinds or [kind]) and (abstract_too or not abstract)
    )


def check_formula(formula: Formula, project: Project) -> list[Finding]:
    """What makes it invalid, or else what the rules find."""
    return list(validate_formula(formula, project)) or [
        finding for rule in all_rules() for check in rule.formula_checks for finding in check(formula, project)
    ]


def check_game(game: Compilation) -> Iterator[Finding]:
    for formula in game_table_formulas(game.project):
        yield from check_formula(formula, game.project)
    for rule in all_rules():
        for check in rule.game_checks:
            yield from check(game)
