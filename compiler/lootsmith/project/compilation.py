"""What the compiler knows after checking: every flattened entry, what it refers to, and the findings."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from ..base.findings import Finding, at_value
from ..base.model import Calculation, Map, Source, Spot, Steps
from ..schema.shape import Link
from .po_files import PoFile
from .settings import Project

_Result = TypeVar("_Result")


class Reference(NamedTuple):
    """An id that a schema marks as naming another entry."""

    path: Steps  # Where it stands in the flattened entry. For an id used as a key, the last step is that id.
    target: str
    link: Link
    spot: Spot
    is_key: bool


class Formula(NamedTuple):
    """A roll or a formula, as it is written."""

    path: Steps
    text: str
    spot: Spot
    traits: frozenset[str]  # As its field's shape has them.


@dataclass(eq=False, slots=True)
class Compiled:
    """One flattened entry. In content with errors, invalid values are left out and required ones may be missing.

    Like an `Entry`, it is never changed.
    """

    kind: str
    id: str
    abstract: bool
    parents: tuple[str, ...]  # Of the same kind, in the order written. One that does not exist is left out.
    spot: Spot  # Where its id is written.
    value: Map  # As the bundle holds it. An abstract entry's waiting operators are left out.
    references: tuple[Reference, ...]  # Those in `value`.
    written_references: tuple[Reference, ...]  # The same, from before invalid values were left out.
    requirements: tuple[tuple[Steps, Map], ...]
    findings: tuple[Finding, ...]  # Those that need no other entry to be checked.
    rejected: tuple[Steps, ...]  # Where the invalid values were.
    is_broken: bool  # An ancestor is missing or in a cycle, so it may lack fields that it was meant to have.

    def had_invalid(self, *fields: str) -> bool:
        """Whether an invalid value was left out of one of these fields, so that what remains may mislead."""
        return bool(self.rejected) and any(path[0] in fields for path in self.rejected if path)


class Origin(NamedTuple):
    """Where a value was written."""

    id: str  # The entry: this one, an ancestor, or the pattern of a family.
    file: str  # Relative to its content folder.
    line: int
    layer: int  # An index into `Project.folders`.


class Overridden(NamedTuple):
    """A value that a mod set, and that a later mod replaced or removed."""

    path: Steps
    value: Any
    spot: Spot


class Working(NamedTuple):
    """How a `$calc` was worked out in one entry. It has no results where it failed, or the entry is abstract."""

    path: Steps
    calculation: Calculation
    values: Mapping[str, float] = MappingProxyType({})  # Of the fields and constants that it names.
    results: tuple[float, ...] = ()  # The formula's, and then that after each `$mod`.


def owner_id(spot: Spot) -> str:
    """The id of the entry that is written at a spot."""
    owner = spot[0].owner(spot[2])
    return owner[1] if owner else ""


def origin(spot: Spot) -> Origin:
    """Where a value was written, given its spot, such as `entry.value.at["cost"]`."""
    place = at_value(spot)
    return Origin(owner_id(spot), place.source.name, place.line, place.source.layer)


@dataclass(eq=False)
class Compilation:
    project: Project
    entries: dict[str, dict[str, Compiled]]  # The finished entries, by kind and then id, both sorted.
    prototypes: dict[str, dict[str, Compiled]]  # The abstract ones, with the same kinds.
    findings: list[Finding]
    is_whole: bool  # Whether every file and parent could be read, so that "nothing does X" can be trusted.
    stopped: bool = False  # A limit or a faulty project file ended the run early, so there is nothing to emit.
    parents: dict[str, set[str]] = field(default_factory=dict)  # By kind, each id that is written as a parent.
    written: list[Compiled] = field(default_factory=list)  # Every entry: finished, abstract or a duplicate.
    overridden: dict[Compiled, tuple[Overridden, ...]] = field(default_factory=dict)  # For the entries that have any.
    workings: dict[Compiled, tuple[Working, ...]] = field(default_factory=dict)  # Likewise.
    waiting: dict[Compiled, Map] = field(default_factory=dict)  # Abstract entries' fields, with waiting operators.
    entry_files: list[Path] = field(default_factory=list)  # The files that entries were read from.
    sources: list[Source] = field(default_factory=list)  # Their texts, with one for each sheet.
    translations: list[PoFile] = field(default_factory=list)  # In the order of their layers.
    as_built: dict[Compiled, Map] = field(default_factory=dict)  # In the site's copy, the values that it changed.
    may_exist: Callable[[str], bool] = lambda _: False  # Whether a file that could not be read mentions an id.
    _results: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)

    def cached(self, compute: Callable[["Compilation"], _Result]) -> _Result:
        """`compute(self)`, remembered, so that checks and pages share one analysis."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: _Result = self._results[compute]
        return result

    @property
    def was_read(self) -> bool:
        """Whether every file was read, whatever is wrong with its entries."""
        return not self.stopped and not any(finding.hides_content for finding in self.findings)

    def finished(self) -> Iterator[Compiled]:
        for entries in self.entries.values():
            yield from entries.values()

    def played(self) -> dict[str, dict[str, Compiled]]:
        """`entries`, without the kinds that only test the game."""
        return {kind: row for kind, row in self.entries.items() if not self.project.kind(kind).is_for_designers}

    def find(self, kind: str, entry_id: str) -> Compiled | None:
        """A finished or abstract entry."""
        return self.entries.get(kind, {}).get(entry_id) or self.prototypes.get(kind, {}).get(entry_id)

    def target(self, reference: Reference) -> Compiled | None:
        """The finished entry that a reference names, or None if it dangles."""
        for kind in reference.link.kinds:
            if kind in self.entries and (found := self.entries[kind].get(reference.target)):
                return found
        return None

    def former_ids(self) -> dict[str, dict[str, str]]:
        """For each kind that has any, what each former id is called now."""
        renamed: dict[str, dict[str, str]] = {}
        for entry in self.finished():
            for former in entry.value.get("formerIds", ()):
                if former not in self.entries[entry.kind]:
                    renamed.setdefault(entry.kind, {}).setdefault(former, entry.id)
        return renamed
