"""Merges the records that patch an entry of another kind, as a scenario's party patches its creatures.

A kind's schema lists the fields that hold them under `x-patches`. Each record names its entry by `id`, and keeps only
the fields that it sets, each with its finished value.
"""

from collections.abc import Mapping

from ..base import codes
from ..base.findings import Finding, at_key, fault
from ..base.model import Map, Pending, Seq, members, new_map, rebuilt
from ..base.wording import quote
from ..schema.kinds import Kind
from .merge import Merger, without_operators

Patchable = Mapping[str, Mapping[str, Map]]  # Flattened entries, by kind and then id.


def patched_kinds(kind: Kind) -> set[str]:
    return {name for field in kind.schema.get("x-patches", ()) for name in _kinds_named(kind, field)}


def with_patches_merged(fields: Map, kind: Kind, patchable: Patchable, merger: Merger, findings: list[Finding]) -> Map:
    made = new_map(fields)
    for field in (field for field in kind.schema["x-patches"] if type(fields.get(field)) is Seq):
        rows = []
        for index, record, spot in members(fields[field]):
            if type(record) is Map and isinstance(name := record.get("id"), str):
                found = (patchable[each][name] for each in _kinds_named(kind, field) if name in patchable[each])
                entry = next(found, None)  # An unknown id has its own finding.
                record = without_operators(record) if entry is None else _merged(record, entry, merger, findings)
            rows.append((index, record, spot))
        made[field] = rebuilt(fields[field], rows)
    return made


def _kinds_named(kind: Kind, field: str) -> tuple[str, ...]:
    link = kind.shape.child(field).child(0).child("id").link
    return link.kinds if link else ()


def _merged(patch: Map, entry: Map, merger: Merger, findings: list[Finding]) -> Map:
    merged = merger.entry(patch, rebuilt(entry, [row for row in members(entry) if row[0] in patch]))
    for key in (key for key, value in patch.items() if key not in merged and type(value) is Pending):
        message = f"{quote(key)} cannot be deleted from {quote(patch['id'])} here."
        hint = f"Write {key}: [] for none." if type(entry[key]) is Seq else "Give it another value instead."
        findings.append(fault(codes.INVALID_OPERATOR, at_key(patch.at[key]), message, hint, path=(key,)))
    return merged
