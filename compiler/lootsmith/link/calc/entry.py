"""Works out every `$calc` of one flattened entry, each after those that it names."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ...base import codes
from ...base.findings import Finding, Note, Place, at_key, at_value, fault
from ...base.model import Calculation, Map, Seq, Spot, Steps, members, rebuilt
from ...base.suggest import Speller
from ...base.wording import quote, shown
from ...project.compilation import Working
from ...project.settings import Project
from ...runtime.dice import DiceError
from ...schema.scalars import LARGEST_EXACT
from ..definitions import Definition
from ..merge import Merger
from .formula import NoResult, as_number, evaluate, exact, parse_formula

_CYCLE_FIELDS_SHOWN = 8


class _Skipped(Exception):
    """The formula has no result, for a reason that is reported elsewhere."""


class Calculator:
    def __init__(
        self, fields: Map, definition: Definition, project: Project, merger: Merger, findings: list[Finding]
    ) -> None:
        self._fields = fields
        self._definition = definition
        self._project = project
        self._merger = merger
        self._findings = findings
        self._calculations = dict(_calculations_in(fields, ()))
        self._workings: dict[Steps, Working] = {}
        self._results: dict[Steps, Fraction] = {}  # Unrounded, for the formulas that name them.

    def check_syntax(self) -> tuple[Working, ...]:
        """All that can be done in an abstract entry."""
        for path in self._calculations:
            self._names(path)
        return tuple(Working(path, each) for path, each in self._calculations.items())

    def calculate(self) -> tuple[Map, tuple[Working, ...]]:
        """The entry with each result in place of its formula, or without the field where there is none."""
        for path in sorted(self._calculations, key=str):
            if path not in self._workings:
                self._calculate_from(path)
        return self._with_results(self._fields, ()), tuple(self._workings.values())

    def _calculate_from(self, first: Steps) -> None:
        """Depth first, with a stack of its own, since a chain of formulas can be longer than Python's."""
        waiting = {first: iter(self._names(first) or ())}
        while waiting:
            path = next(reversed(waiting))
            name = next(waiting[path], None)
            if name is None:
                del waiting[path]
                self._workings.setdefault(path, self._work_out(path))
                continue
            needed = self._find(name)[0]
            if needed in self._workings or needed not in self._calculations:
                continue
            if needed in waiting:
                chain = list(waiting)
                self._report_cycle(chain[chain.index(needed) :])
            else:
                waiting[needed] = iter(self._names(needed) or ())

    def _names(self, path: Steps) -> list[str] | None:
        """What a formula names, or None if it cannot be parsed."""
        formula, spot = self._calculations[path].formula, self._calculations[path].spot
        try:
            return [each.name for each in parse_formula(formula).names]
        except DiceError as error:
            message, hint = f"{quote(formula)} is not a formula.", f"{error.reason} (At character {error.column}.)"
            place = at_value(spot)  # A family's pattern that could not be filled in is reported there already.
            self._findings.append(fault(codes.INVALID_CALC, place, message, hint, path=path, follows=place))
            self._workings[path] = Working(path, self._calculations[path])
            return None

    def _work_out(self, path: Steps) -> Working:
        calculation = self._calculations[path]
        failed = Working(path, calculation)
        if path in self._workings:
            return failed
        parsed = parse_formula(calculation.formula)
        try:
            values = {each.name: self._value(each.name, path) for each in parsed.names}
            result = evaluate(parsed.root, values)
            if abs(result) > LARGEST_EXACT:
                raise OverflowError
        except _Skipped:
            return failed
        except NoResult as error:
            self._report(path, *error.args)
            return failed
        except ZeroDivisionError:
            self._report(path, "divides by zero", "Change the divisor's value, or put max(1, ...) around it.")
            return failed
        except OverflowError:
            self._report(path, "gives a number that is too large for JSON to hold", "Keep it to 15 digits.")
            return failed
        results = [as_number(result)]
        for operation in calculation.mods:
            results.append(self._merger.modified(operation, results[-1], path))
        self._results[path] = exact(results[-1]) if calculation.mods else result
        return Working(path, calculation, {name: as_number(value) for name, value in values.items()}, tuple(results))

    def _value(self, name: str, asker: Steps) -> Fraction:
        path, value, spot = self._find(name)
        if spot and type(value) in (int, float):
            return exact(value)
        if spot and path in self._results:
            return self._results[path]
        if spot and not isinstance(value, Calculation):
            cause = (at_key if isinstance(value, Map | Seq) else at_value)(spot)
            hint = f"Make {quote(name)} a number, or name another field."
            self._report(asker, f"needs a number, but {quote(name)} is {shown(value)}", hint, cause)
        elif not spot and name in self._project.constants:
            return exact(self._project.constants[name])
        elif not spot and not self._merger.is_quiet:
            what = "a field or a constant" if name.isupper() else "a field"
            self._report(asker, f"names {quote(name)}, which is not {what}", self._hint_for(name, path, value))
        raise _Skipped

    def _find(self, name: str) -> tuple[Steps, Any, Spot | None]:
        """The path, value and spot of a field. If it is missing, the path and value of as much as there is."""
        path: Steps = ()
        value: Any = self._fields
        spot = None
        for step in name.split("."):
            key = int(step) if type(value) is Seq and step.isdecimal() else step
            if not (key < len(value) if isinstance(key, int) else type(value) is Map and key in value):
                return path, value, None
            path, value, spot = (*path, key), value[key], value.at[key]
        return path, value, spot

    def _hint_for(self, name: str, found: Steps, holder: Any) -> str:
        if name in self._project.variables:
            field = self._project.variables[name].replace("/", ".")
            return f"{name} is a variable, which has a value only in play. For this entry's own, write {field}."
        names = [".".join(map(str, (*found, key))) for key in holder] if type(holder) is Map else []
        if hyphened := next((each for each in names if each.startswith(f"{name}-")), None):
            return f"A formula cannot name {quote(hyphened)}, since it reads the - as a minus. Use _ in that name."
        otherwise = "Give the entry or one of its parents that field."
        if re.fullmatch(r"[A-Z]{1,2}[0-9]+", name):
            otherwise = "A $calc cannot name a cell. Write the field's name, or add a name under [constants]."
        elif name.isupper():
            otherwise = f"Add it under [constants] in lootsmith.toml, like {name} = 1.5."
        return Speller([*names, *self._project.constants]).hint(name, otherwise)

    def _report_cycle(self, loop: list[Steps]) -> None:
        names = [".".join(map(str, path)) for path in loop]
        way = " -> ".join([*names[:_CYCLE_FIELDS_SHOWN], *["..."] * (len(names) > _CYCLE_FIELDS_SHOWN), names[0]])
        links = zip(loop[1:_CYCLE_FIELDS_SHOWN], names[1:], [*names[2:], names[0]], strict=False)
        notes = [
            Note(at_value(self._calculations[path].spot), f"{quote(name)} names {quote(following)}.")
            for path, name, following in links
        ]
        self._report(loop[0], f"needs its own result ({way})", "Give one of these fields a number.", notes=notes)
        self._workings |= {path: Working(path, self._calculations[path]) for path in loop}

    def _report(
        self, path: Steps, problem: str, hint: str, cause: Place | None = None, notes: list[Note] | None = None
    ) -> None:
        notes = [Note(cause, "It is set here.")] if cause else notes or []
        working = Working(path, self._calculations[path])
        self._findings.append(failure(self._definition, working, problem, hint, notes, cause))

    def _with_results(self, value: Any, path: Steps) -> Any:
        rows, is_changed = [], False
        for key, inner, spot in members(value):
            result = inner
            if isinstance(inner, Calculation):
                result = next(reversed(self._workings[*path, key].results), None)
            elif isinstance(inner, Map | Seq):
                result = self._with_results(inner, (*path, key))
            is_changed = is_changed or result is not inner
            if result is not None or inner is None:
                rows.append((key, result, spot))
        return rebuilt(value, rows) if is_changed else value


def failure(
    definition: Definition, working: Working, problem: str, hint: str, notes: list[Note], cause: Place | None = None
) -> Finding:
    """The finding for a formula that fails in one entry. Its last note is that entry's place."""
    return fault(
        codes.INVALID_CALC,
        at_value(working.calculation.spot),
        f"In {quote(definition.id)}, this formula {problem}.",
        hint,
        path=working.path,
        notes=[*notes, Note(at_key(definition.spot), f"It is worked out for {quote(definition.id)} here.")],
        entry=(definition.parts[0].kind, definition.id),
        follows=cause,
    )


def _calculations_in(container: Map | Seq, path: Steps) -> Iterator[tuple[Steps, Calculation]]:
    for key, value in container.items() if isinstance(container, Map) else enumerate(container):
        if type(value) is Calculation:
            yield (*path, key), value
        elif isinstance(value, Map | Seq):
            yield from _calculations_in(value, (*path, key))
