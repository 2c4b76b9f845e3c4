"""Checks one flattened entry by itself: its schema, its dice, and the rules for its kind."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ..base.findings import Finding
from ..base.model import Map, Seq, Steps, members, rebuilt
from ..link.flatten import Flat
from ..project.compilation import Compiled
from ..project.settings import Project
from ..schema.kinds import Kind
from ..schema.validate import validate
from . import class_paths, play
from .formulas import check_formula
from .marks import find_marks
from .requirements import check_requirements

Rule = Callable[[Compiled, Project], Iterable[Finding]]

# A rule is given every finished entry of its kind. Values have the schema's types, but a required one may be missing.
_RULES: list[tuple[str, Rule]] = [
    ("items", play.check_attacks),
    ("items", play.check_item_fields),
    ("skills", play.check_skill),
    ("classPaths", class_paths.check_class_path),
]


def check_entry(flat: Flat, kind: Kind, project: Project) -> Compiled:
    definition = flat.definition
    verdict = validate(flat.value, definition.spot, kind, finished=not (definition.abstract or flat.is_broken))
    findings = [*flat.findings, *_not_an_ancestors(verdict.findings, flat.finished_ancestor, kind)]
    rejected = verdict.rejected
    marks = find_marks(flat.value, kind.shape)
    for path, text, spot in marks.formulas:
        found = [] if path in rejected else list(check_formula(text, spot, path, project))
        findings += found
        rejected |= {path for finding in found if finding.code == "invalid-value"}
    value = _without(flat.value, rejected)
    references = written = tuple(marks.references)
    if rejected and not {path[:1] for path in rejected}.isdisjoint([each.path[:1] for each in written]):
        # A key is still judged when its value is rejected, since correcting the one does not correct the other.
        written = tuple([each for each in written if each.is_key or each.path not in rejected])
        references = tuple(find_marks(value, kind.shape).references)
    entry = Compiled(
        kind.name,
        definition.id,
        definition.abstract,
        flat.parents,
        definition.spot,
        value,
        references,
        written,
        (),
        tuple(rejected),
        flat.is_broken,
    )
    if not definition.abstract:
        for path, needs in marks.requirements:
            findings += check_requirements(_without(needs, _below(path, rejected)) if rejected else needs, path)
        findings += [found for name, rule in _RULES if name == kind.name for found in rule(entry, project)]
        if (completed := class_paths.complete(entry)) is not value:
            entry = replace(entry, value=completed)
    return replace(entry, findings=tuple(findings)) if findings else entry


def _not_an_ancestors(findings: list[Finding], ancestor: Flat | None, kind: Kind) -> list[Finding]:
    """A field that a finished ancestor needs too is reported there, since adding it there adds it here."""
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
