"""Flattens one entry: merges it with its parents, which are already flattened."""

from dataclasses import dataclass
from itertools import starmap

from ..base import limits
from ..base.findings import Finding
from ..base.model import Map, Seq, Steps, members, new_map, rebuilt
from ..project.compilation import Overridden, Working
from ..project.settings import Project
from ..schema.kinds import Kind
from .calc.entry import Calculator
from .definitions import Definition
from .merge import Merger, without_operators
from .mods import Stage, overridden_values, undone_mods
from .patches import Patchable, with_patches_merged
from .variants import PatternFiller

_NOT_INHERITED = ("formerIds",)


@dataclass(eq=False, slots=True)
class Flat:
    """Like an `Entry`, it is never changed."""

    definition: Definition
    parents: tuple[str, ...]
    value: Map  # With no operator left in it.
    inheritable: Map  # What its children start from, with its formulas and any operators that are waiting.
    is_waiting: bool
    is_broken: bool  # An ancestor is missing or in a cycle, so absent fields are not reported.
    findings: tuple[Finding, ...]
    finished_ancestor: "Flat | None"  # The nearest that is not abstract.
    growth: int
    overridden: tuple[Overridden, ...]
    workings: tuple[Working, ...]


class Lineage:
    """What an entry's parents hand down, which is worked out once for all that have the same parents."""

    def __init__(self, written: tuple[Flat | None, ...]) -> None:
        """A parent is None where it is missing or in a cycle."""
        self.parents = parents = [parent for parent in written if parent]
        self.ids = tuple(parent.definition.id for parent in parents)
        self.size = sum(limits.count_values(parent.inheritable) for parent in parents)
        self.is_broken = len(parents) < len(written) or any(parent.is_broken for parent in parents)
        self.is_waiting = any(parent.is_waiting for parent in parents)
        ancestors = (parent.finished_ancestor if parent.definition.abstract else parent for parent in parents)
        self.finished_ancestor = next(filter(None, ancestors), None)


def flatten(kind: Kind, definition: Definition, lineage: Lineage, patchable: Patchable, project: Project) -> Flat:
    """Merge an entry with its parents."""
    findings: list[Finding] = []
    merger = Merger(kind, definition.id, definition.spot, findings)
    merger.is_quiet = lineage.is_broken
    merger.grow(lineage.size)
    merger.among_parents = True
    found = lineage.parents
    fields = found[-1].inheritable if found else new_map()
    for parent in reversed(found[:-1]):
        fields = merger.entry(parent.inheritable, fields)
    merger.among_parents = False

    inherited, stages = fields, []
    has_operators = lineage.is_waiting
    for part in definition.parts:
        own = part.fields
        if definition.choices:
            by_id = {parent.definition.id: parent.value for parent in found}
            filler = PatternFiller({axis: by_id.get(chosen) for axis, chosen in definition.choices}, findings)
            own = filler.fill(own, kind.shape, part.spot)
            merger.grow(limits.count_values(own))
        for path in part.replaced:
            fields = _without(fields, path)
        fields = merger.entry(_with_former_ids(own, fields), fields)
        stages.append((part, own, fields))
        has_operators |= part.has_operators
    overridden: tuple[Overridden, ...] = ()
    if any(part.spot[0].layer > 1 for part in definition.parts):  # It takes two mods to override one.
        by_mods = list(starmap(Stage, stages))
        overridden = tuple(overridden_values(inherited, by_mods))
        findings += undone_mods(by_mods)
    fields.put("id", definition.id, definition.spot)  # The merge made this mapping, so nothing else holds it yet.

    if patchable and not definition.abstract:
        fields = with_patches_merged(fields, kind, patchable, merger, findings)
    value = inheritable = fields
    workings: tuple[Working, ...] = ()
    if has_operators:
        if definition.abstract:
            value = without_operators(fields)
            workings = Calculator(fields, definition, project, merger, findings).check_syntax()
        else:
            value = inheritable = merger.finish(fields)
            if merger.has_calculations:
                value, workings = Calculator(value, definition, project, merger, findings).calculate()
    is_waiting = value is not inheritable
    for key in _NOT_INHERITED:
        if key in inheritable:
            inheritable = new_map(inheritable)
            inheritable.take(key)
    return Flat(
        definition,
        lineage.ids,
        value,
        inheritable,
        is_waiting,
        lineage.is_broken,
        tuple(findings),
        lineage.finished_ancestor,
        merger.growth,
        overridden,
        workings,
    )


def _without(fields: Map, path: Steps) -> Map:
    if not path:
        return new_map()
    kept, key = new_map(fields), str(path[0])
    if key in kept and len(path) == 1:
        kept.take(key)
    elif key in kept and type(kept[key]) is Map:
        kept[key] = _without(kept[key], path[1:])
    return kept


def _with_former_ids(patch: Map, earlier: Map) -> Map:
    """A patch adds to `formerIds`, since replacing them would orphan the saves that use the earlier ones."""
    new, old = patch.get("formerIds"), earlier.get("formerIds")
    if type(new) is not Seq or type(old) is not Seq:
        return patch
    joined = new_map(patch)
    joined["formerIds"] = rebuilt(new, [row for row in members(old) if row[1] not in new] + members(new))
    return joined
