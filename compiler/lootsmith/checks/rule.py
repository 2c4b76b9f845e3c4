"""A rule: one finding code, and the functions that look for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..base.codes import Code
from ..base.findings import Finding, Note, at_value, fault
from ..base.model import Map, Steps
from ..project.compilation import Compilation, Compiled, Formula
from ..project.settings import Project

EntryFunction = Callable[[Compiled, Project], Iterable[Finding]]
FormulaFunction = Callable[[Formula, Project], Iterable[Finding]]
GameFunction = Callable[[Compilation], Iterable[Finding]]


class EntryCheck(NamedTuple):
    run: EntryFunction
    kinds: tuple[str, ...]  # Empty for every kind.
    abstract_too: bool


@dataclass(frozen=True)
class Rule:
    """Each module in `rules/` has one, named RULE, and adds its functions with these decorators."""

    code: Code
    entry_checks: list[EntryCheck] = field(default_factory=list)
    formula_checks: list[FormulaFunction] = field(default_factory=list)
    game_checks: list[GameFunction] = field(default_factory=list)

    def each_entry(self, *kinds: str, abstract_too: bool = False) -> Callable[[EntryFunction], EntryFunction]:
        """Run a function on each finished entry of these kinds, or of any. `serve` reruns it only where one changed.

        Values have the schema's types, but a required one may be missing. A class path has only its written levels.
        """

        def add(run: EntryFunction) -> EntryFunction:
            self.entry_checks.append(EntryCheck(run, kinds, abstract_too))
            return run

        return add

    def each_formula(self, run: FormulaFunction) -> FormulaFunction:
        """Run a function on each valid roll or formula, in an entry or in the project file."""
        self.formula_checks.append(run)
        return run

    def whole_game(self, run: GameFunction) -> GameFunction:
        """Run a function once every entry is finished."""
        self.game_checks.append(run)
        return run


def at_member(code: Code, holder: Map, path: Steps, message: str, hint: str, notes: Iterable[Note] = ()) -> Finding:
    """A finding at the value of the last step of the path."""
    return fault(code, at_value(holder.at[str(path[-1])]), message, hint, path=path, notes=notes)
