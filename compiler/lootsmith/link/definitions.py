"""Resolves the ids of a kind: reports duplicates, attaches a mod's patches, and expands families."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..base import codes
from ..base.findings import Finding, Note, at_key, fault
from ..base.model import Entry, Name, Spot
from ..base.names import noun
from ..base.wording import quote
from .completion import completed
from .variants import Budget, combinations, is_pattern, pattern_without_variants


class Definition(NamedTuple):
    id: str
    parts: tuple[Entry, ...]  # The entry as first written, then each patch to it.
    parents: tuple[Name, ...]
    abstract: bool
    choices: tuple[tuple[str, str], ...] = ()  # For a member of a family: each name in its pattern, and the parent.

    @property
    def spot(self) -> Spot:
        return self.parts[0].spot


class Defined(NamedTuple):
    by_id: dict[str, Definition]
    duplicates: list[Definition]  # Checked like the others, so that one run shows every fault, but never emitted.
    parents: set[str]  # Each id that is written as a parent, even in a faulty family.


def define(kind: str, entries: list[Entry], budget: Budget, findings: list[Finding]) -> Defined:
    """`entries` come in file order, base game first."""
    parts: dict[str, tuple[Entry, ...]] = {}
    duplicates = []
    parents: set[str] = set()
    copies: Counter[str] = Counter()
    written_ids: set[str] = set()
    for entry in _with_parents_by_id(completed(entries, findings)):
        for names in (entry.parents or (), *(entry.family.axes.values() if entry.family else ())):
            parents.update([name.text for name in names])
        earlier = parts.get(entry.id, ())
        if earlier and earlier[-1].spot[0].layer == entry.spot[0].layer:
            if entry.spot[0].is_existing:  # Its game may well read both, so both are kept.
                written_ids = written_ids or {each.id for each in entries}
                copies[entry.id] += 1
                while f"{entry.id}~{copies[entry.id] + 1}" in written_ids:
                    copies[entry.id] += 1
                findings.append(_duplicate(kind, entry.id, entry.spot, earlier[-1].spot, is_kept=True))
                parts.setdefault(f"{entry.id}~{copies[entry.id] + 1}", (entry,))
                continue
            findings.append(_duplicate(kind, entry.id, entry.spot, earlier[-1].spot))
            duplicates += [] if entry.family else [_definition(entry.id, (entry,))]
        else:
            parts[entry.id] = (*earlier, entry)
    families = [entry_id for entry_id, written in parts.items() if any(part.family for part in written)]
    patterns = {pattern: _definition(pattern, parts.pop(pattern)) for pattern in sorted(families)}
    by_id = {entry_id: _definition(entry_id, written) for entry_id, written in parts.items()}
    findings += [
        pattern_without_variants(each.parts[0])
        for each in by_id.values()
        if is_pattern(each.id) and not each.spot[0].is_existing
    ]
    for pattern in patterns.values():
        _add_family(kind, pattern, by_id, budget, findings)
    findings += _similar(kind, by_id)
    return Defined(by_id, duplicates, parents)


def _with_parents_by_id(entries: list[Entry]) -> list[Entry]:
    ids = {entry.alias: entry.id for entry in reversed(entries) if entry.alias}
    if not ids:
        return entries
    return [
        replace(entry, parents=tuple([Name(ids.get(text, text), spot) for text, spot in entry.parents]))
        if entry.parents
        else entry
        for entry in entries
    ]


def _definition(entry_id: str, parts: tuple[Entry, ...]) -> Definition:
    parents: tuple[Name, ...] = ()
    abstract = False
    for part in parts:
        # A mod's record may name the one that it changes as its parent.
        is_override = part is not parts[0] and part.spot[0].is_existing and _ids(part.parents) == [entry_id]
        parents = parents if part.parents is None or is_override else part.parents
        abstract = abstract if part.abstract is None else part.abstract
    return Definition(entry_id, parts, parents, abstract or (entry_id.startswith("@") and not part.spot[0].is_existing))


def _ids(names: tuple[Name, ...] | None) -> list[str]:
    return [name.text for name in names or ()]


def _add_family(
    kind: str, pattern: Definition, by_id: dict[str, Definition], budget: Budget, findings: list[Finding]
) -> None:
    family = next(part.family for part in reversed(pattern.parts) if part.family)
    for entry_id, chosen in combinations(Name(pattern.id, pattern.spot), family, budget, findings):
        by_hand = by_id.get(entry_id, Definition(entry_id, (), (), False))
        if by_hand.choices:
            findings.append(_duplicate(kind, entry_id, pattern.spot, by_hand.spot))
            continue
        by_id[entry_id] = Definition(
            entry_id,
            pattern.parts + by_hand.parts,
            (*by_hand.parents, *chosen, *pattern.parents),
            pattern.abstract or by_hand.abstract or entry_id.startswith("@"),
            tuple(zip(family.axes, (name.text for name in chosen), strict=True)),
        )


def _duplicate(kind: str, entry_id: str, spot: Spot, first: Spot, is_kept: bool = False) -> Finding:
    message = f"There is already another {noun(kind)} with the id {quote(entry_id)}."
    hint = "Give one of them another id, or delete it. Until then, the first counts."
    hint += " This one is kept, with ~ and a number after its id." * is_kept
    notes = [Note(at_key(first), "The first one is here.")]
    return fault(codes.DUPLICATE_ID, at_key(spot), message, hint, path=("id",), notes=notes, entry=(kind, entry_id))


def _similar(kind: str, by_id: dict[str, Definition]) -> Iterable[Finding]:
    seen: dict[str, Definition] = {}
    for entry_id, definition in by_id.items():
        first = seen.setdefault(unicodedata.normalize("NFC", entry_id).lower().strip(), definition)
        if first is not definition:
            message = f"The ids {quote(entry_id)} and {quote(first.id)} differ only by case or in unseen ways."
            hint = "They are two entries. If that is meant, rename one so that nobody mixes them up."
            notes = [Note(at_key(first.spot), "The other one is here.")]
            yield fault(codes.SIMILAR_ID, at_key(definition.spot), message, hint, notes=notes, entry=(kind, entry_id))
