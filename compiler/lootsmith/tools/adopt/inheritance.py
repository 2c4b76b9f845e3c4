"""Works out whether a source's records inherit from each other, and by which fields."""

from collections.abc import Iterator
from typing import NamedTuple

from ...base.model import Map
from ...base.names import fold
from ...read.existing.entries import as_flag, parent_names
from ...read.existing.ids import ids_of
from ...read.existing.records import Located
from .draft import SourceDraft
from .record_fields import field_counts, mappings, spelling, text_at
from .sources import records_of
from .vocabulary import ABSTRACT, COMMON_FIELDS, INHERITS, PARENTS

_DEEPEST_MARK = 4


class ParentLink(NamedTuple):
    """A record and one of its parents, with the words for their kinds."""

    child: Map
    parent: Map
    child_kind: str
    parent_kind: str


def find_abstract_key(source: SourceDraft) -> str:
    """Where nothing has a parent, or the field's text has spaces, the word means something else."""
    records = list(records_of(source))
    keys = spelling(records, ABSTRACT) if spelling(records, PARENTS) else []
    return next((key for key in keys if not any(" " in (text_at(each, key) or "") for each in records)), "")


def find_parents(source: SourceDraft, choices: dict[str, tuple[str, ...]]) -> list[ParentLink]:
    """Set the source's keys for parents, if it has any. `choices` has each kind's `id_key`."""
    records = list(records_of(source))
    counts = field_counts(records)
    aliases = spelling(records, ("name", "alias", "templatename"))
    options = []
    for key in spelling(records, PARENTS):
        written = [name for each in records for name in _parents(each, key)]
        names = set(written)
        usable = [alias for alias in aliases if any(text_at(each, alias) in names for each in records)]
        for alias in ["", *usable] if written else ():
            links = list(_parent_links(source, key, choices, alias))
            if _are_parents(source, key, written, links):
                options.append((links, key, alias))
    if not options:
        return []
    links, source.proto_key, source.proto_id_key = max(options, key=lambda each: (len(each[0]), counts[each[1]]))
    source.inherit_key = next((mark for each in records for mark in _marks(each, source.proto_key, 0)), "")
    return links


def _are_parents(source: SourceDraft, key: str, written: list[str], links: list[ParentLink]) -> bool:
    if fold(key) in INHERITS:
        return bool(links) or 2 * sum(" " in name for name in written) < len(written)
    if 2 * len(links) < len(written):
        return False
    # In a table every empty cell looks like a field that is left to the parent.
    return bool(source.abstract_key) or (
        source.data[0].format not in ("CSV", "XLSX") and _children_lack_fields(links, key)
    )


def _parents(record: Map, key: str) -> list[str]:
    names = parent_names(record[key], record.at[key]) if key in record else None
    return [name.text for name in names or () if as_flag(name.text) is None or name.text.isdecimal()]


def _parent_links(
    source: SourceDraft, key: str, choices: dict[str, tuple[str, ...]], alias: str
) -> Iterator[ParentLink]:
    known: dict[str, dict[str, Map]] = {}
    for kind, found in source.found.items():
        for record in (each for each in found if type(each.value) is Map):
            for name in _names(record, kind, choices[kind], [alias, source.abstract_key]):
                known.setdefault(name, {}).setdefault(kind, record.value)
    for kind, found in source.found.items():
        for child in mappings(each.value for each in found):
            for homes in filter(None, map(known.get, _parents(child, key))):
                home = kind if kind in homes else next(iter(homes))
                yield ParentLink(child, homes[home], kind, home)


def _names(record: Located, kind: str, choices: tuple[str, ...], other_keys: list[str]) -> list[str]:
    plain = tuple([each for each in choices if ".." not in each]) or ("id",)
    ids = [name.text for name in ids_of(record, record.value, 0, plain, kind)]
    return [*ids, *(text for key in other_keys if (text := text_at(record.value, key)))]


def _children_lack_fields(links: list[ParentLink], key: str) -> bool:
    """In a mere tree, as of categories, a child has the fields that its parent has, bar an icon or the like."""
    left_out = (name for each in links for name in each.parent.keys() - each.child.keys() - {key})
    lacking = sum(fold(name) not in COMMON_FIELDS for name in left_out)
    return lacking >= 0.2 * sum(len(each.parent) for each in links) > 0


def _marks(fields: Map, proto_key: str, depth: int) -> Iterator[str]:
    for key, value in fields.items():
        if fold(key) == "inherit" and key != proto_key and as_flag(value) is False:
            yield key
        elif type(value) is Map and depth < _DEEPEST_MARK:
            yield from _marks(value, proto_key, depth + 1)
