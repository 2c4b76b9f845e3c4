"""Words the working of a `$calc`, and keeps the findings about one formula few."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...base import codes
from ...base.findings import Finding, Note
from ...base.model import Spot
from ...base.wording import count, quote
from ...project.compilation import Working
from ..flatten import Flat
from .entry import failure
from .formula import parse_formula

_ENTRIES_NOTED = 3


def working_lines(working: Working) -> Iterator[tuple[str, Spot]]:
    """The formula, with its values put in and its result, and then each `$mod`. Each comes with where it is written."""
    calculation, results = working.calculation, working.results
    filled = calculation.formula
    for name in reversed(parse_formula(filled).names if results else ()):
        value, start = working.values[name.name], name.column - 1
        filled = filled[:start] + (f"({value})" if value < 0 else str(value)) + filled[start + len(name.name) :]
    stages = dict.fromkeys(" ".join(str(each).split()) for each in (calculation.formula, filled, *results[:1]))
    yield " = ".join(stages), calculation.spot
    for index, (_, amount, spot) in enumerate(calculation.mods, 1):
        change = amount if isinstance(amount, str) else f"{amount:+}"
        yield f"$mod {change}" + (f" = {results[index]}" if results else ""), spot


def blame_formulas(flat: Flat, findings: list[Finding]) -> list[Finding]:
    """Reword what a schema says of a formula's result, and drop "missing" for a field whose formula failed."""
    workings = {".".join(map(str, each.path)): each for each in flat.workings}
    kept = []
    for finding in findings:
        working = workings.get(finding.path)
        if working and working.results and finding.code == codes.INVALID_VALUE.name:
            problem = f"gives a number that does not fit: {finding.message.removesuffix('.')}"
            kept.append(failure(flat.definition, working, problem, "Put round(), min() or max() around it.", []))
        elif not working or working.results:
            kept.append(finding)
    return kept


def one_for_each_cause(findings: Iterable[Finding]) -> list[Finding]:
    """A formula that fails alike in many entries keeps the first one's finding, which then counts the others."""
    groups: dict[object, list[Finding]] = {}
    for index, finding in enumerate(findings):
        key = (finding.place.start, finding.hint) if finding.code == codes.INVALID_CALC.name else index
        groups.setdefault(key, []).append(finding)
    return [_joined(group) if group[0].code == codes.INVALID_CALC.name else group[0] for group in groups.values()]


def _joined(group: list[Finding]) -> Finding:
    first, *others = group
    notes = [note for note in first.notes if not _is_the_formulas_own_entry(note, first)]
    for each in others[:_ENTRIES_NOTED]:
        notes += [Note(note.place, f"It fails for {quote(str(each.id))} too.") for note in each.notes[-1:]]
    more = f" It fails in {count(len(others), 'other entry', 'other entries')} too." if others else ""
    return replace(first, hint=first.hint + more, notes=tuple(notes))


def _is_the_formulas_own_entry(note: Note, finding: Finding) -> bool:
    source, offset = finding.place.start
    return note is finding.notes[-1] and source.owner(offset) == (finding.kind, finding.id)
