"""Checks one flattened entry by itself: its schema, its dice, and the rules for its kind."""

from dataclasses import replace
from typing import Any

from ..analysis import modifiers
from ..base import codes
from ..base.findings import Finding
from ..base.model import Map, Seq, Steps, members, rebuilt
from ..link.calc.reporting import blame_formulas
from ..link.flatten import Flat
from ..project.compilation import Compiled
from ..project.settings import Project
from ..schema.kinds import Kind
from ..schema.validate import validate
from .annotated import find_annotated
from .formulas import modifier_formulas
from .levels import with_generated_levels
from .rules import check_formula, entry_checks


def check_entry(flat: Flat, kind: Kind, project: Project) -> Compiled:
    definition = flat.definition
    verdict = validate(flat.value, definition.spot, kind, finished=not (definition.abstract or flat.is_broken))
    invalid = _without_inherited_omissions(verdict.findings, flat.finished_ancestor, kind)
    findings = [*flat.findings, *(blame_formulas(flat, invalid) if flat.workings else invalid)]
    rejected = set(verdict.rejected)
    annotated = find_annotated(verdict.value, kind.shape)
    for formula in annotated.formulas:
        if formula.path not in rejected and (found := check_formula(formula, project)):
            findings += found
            rejected |= {formula.path for finding in found if finding.code == codes.INVALID_VALUE.name}
    value = _without(verdict.value, rejected)
    requirements = annotated.requirements
    if rejected:
        requirements = [(path, _without(needs, _below(path, rejected))) for path, needs in requirements]
    references = written = tuple(annotated.references)
    if rejected and not {path[:1] for path in rejected}.isdisjoint([each.path[:1] for each in written]):
        # A key is still checked when its value is rejected, since correcting the one does not correct the other.
        written = tuple([each for each in written if each.is_key or each.path not in rejected])
        references = tuple(find_annotated(value, kind.shape).references)
    entry = Compiled(
        kind.name,
        definition.id,
        definition.abstract,
        flat.parents,
        definition.spot,
        value,
        references,
        written,
        tuple(requirements),
        (),
        tuple(rejected),
        flat.is_broken,
    )
    if kind.name in modifiers.KINDS and not definition.abstract:
        findings += [
            found for formula in modifier_formulas(entry, project) for found in check_formula(formula, project)
        ]
    for check in entry_checks(kind.name, definition.abstract):
        findings += check(entry, project)
    if kind.name == "classPaths" and not definition.abstract:
        entry = replace(entry, value=with_generated_levels(entry))
    return replace(entry, findings=tuple(findings)) if findings else entry


def _without_inherited_omissions(findings: list[Finding], ancestor: Flat | None, kind: Kind) -> list[Finding]:
    """Drop each missing field that a finished ancestor also lacks. It is reported on the ancestor."""
    if ancestor is None or not any(finding.code == "missing-field" for finding in findings):
        return findings
    theirs = validate(ancestor.value, ancestor.definition.spot, kind, finished=True).findings
    lacked = {(finding.code, finding.path) for finding in theirs if finding.code == "missing-field"}
    return [finding for finding in findings if (finding.code, finding.path) not in lacked]


def _below(top: Steps, paths: set[Steps]) -> set[Steps]:
    return {path[len(top) :] for path in paths if path[: len(top)] == top}


def _without(value: Any, paths: set[Steps]) -> Any:
    """The value, less what is at each of the paths."""
    if not paths or not isinstance(value, Map | Seq):
        return value
    below: dict[str | int, set[Steps]] = {}
    for path in paths - {()}:
        below.setdefault(path[0], set()).add(path[1:])
    rows = [(key, inner, spot) for key, inner, spot in members(value) if () not in below.get(key, ())]
    return rebuilt(value, [(key, _without(inner, below.get(key, set())), spot) for key, inner, spot in rows])
