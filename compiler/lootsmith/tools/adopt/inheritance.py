"""Works out whether a source's records inherit from each other, by which fields, and how they merge."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...base.model import Map, Seq
from ...base.names import fold
from ...read.existing.entries import as_flag, parent_names
from ...read.existing.ids import ids_of
from ...read.existing.records import Located
from ...read.raw import LIST_MEMBER
from .draft import KindDraft, SourceDraft
from .shapes import field_counts, mappings, spelling, text_at
from .sources import records_of
from .vocabulary import ABSTRACT, INHERITS, KINDS, PARENTS

_DEEPEST_MARK = 4


class Descent(NamedTuple):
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


def find_parents(source: SourceDraft, choices: dict[str, tuple[str, ...]]) -> list[Descent]:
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
            descents = list(_descents(source, key, choices, alias))
            is_found = 2 * len(descents) >= len(written)
            if fold(key) in INHERITS or (is_found and (source.abstract_key or _leave_out_much(descents, key))):
                options.append((descents, key, alias))
    if not options:
        return []
    descents, source.proto_key, source.proto_id_key = max(options, key=lambda each: (len(each[0]), counts[each[1]]))
    source.inherit_key = next((mark for each in records for mark in _marks(each, source.proto_key, 0)), "")
    return descents


def _parents(record: Map, key: str) -> list[str]:
    names = parent_names(record[key], record.at[key]) if key in record else None
    return [name.text for name in names or () if as_flag(name.text) is None or name.text.isdecimal()]


def _descents(source: SourceDraft, key: str, choices: dict[str, tuple[str, ...]], alias: str) -> Iterator[Descent]:
    known: dict[str, dict[str, Map]] = {}
    for kind, found in source.found.items():
        for record in (each for each in found if type(each.value) is Map):
            for name in _names(record, kind, choices[kind], [alias, source.abstract_key]):
                known.setdefault(name, {}).setdefault(kind, record.value)
    for kind, found in source.found.items():
        for child in mappings(each.value for each in found):
            for homes in filter(None, map(known.get, _parents(child, key))):
                home = kind if kind in homes else next(iter(homes))
                yield Descent(child, homes[home], kind, home)


def _names(record: Located, kind: str, choices: tuple[str, ...], other_keys: list[str]) -> list[str]:
    plain = tuple([each for each in choices if ".." not in each]) or ("id",)
    ids = [name.text for name in ids_of(record, record.value, 0, plain, kind)]
    return [*ids, *(text for key in other_keys if (text := text_at(record.value, key)))]


def _leave_out_much(descents: list[Descent], key: str) -> bool:
    """In a mere tree, as of categories, a child has the fields that its parent has."""
    lacking = sum(len(each.parent.keys() - each.child.keys() - {key}) for each in descents)
    return lacking >= 0.2 * sum(len(each.parent) for each in descents) > 0


def _marks(fields: Map, proto_key: str, depth: int) -> Iterator[str]:
    for key, value in fields.items():
        if fold(key) == "inherit" and key != proto_key and as_flag(value) is False:
            yield key
        elif type(value) is Map and depth < _DEEPEST_MARK:
            yield from _marks(value, proto_key, depth + 1)


def appends_lists(source: SourceDraft) -> bool:
    """Where XML writes its lists with <li>, a child's members are added to its parent's."""
    texts = (tree.spot[0].text for file in source.data if file.format == "XML" for tree in file.documents)
    return bool(source.proto_key) and any(f"<{LIST_MEMBER}>" in text for text in texts)


def set_merge(kind: KindDraft, descents: list[Descent]) -> None:
    """Find the lists of components, in which a child names one of its parent's to change a part of it."""
    votes: dict[tuple[str, str], Counter[bool]] = {}
    matched: list[tuple[Map, Map]] = []
    for child, parent, _, _ in descents:
        for field in child.keys() & parent.keys():
            if key := _member_key(child[field]):
                inherited = _by_key(parent[field], key)
                own = _by_key(child[field], key)
                pairs = [(own[name], inherited[name]) for name in own if name in inherited]
                is_partial = any(theirs.keys() - mine.keys() for mine, theirs in pairs)
                votes.setdefault((field, key), Counter())[is_partial] += 1
                matched += pairs
    for (field, key), partial in sorted(votes.items()):
        if partial[True] >= 0.2 * partial.total():
            kind.merge_by.setdefault(field, key)
    if kind.merge_by and _restate_groups(matched):
        kind.merge = "shallow"


def _member_key(value: Any) -> str | None:
    """The field that says what sort each member is, where no two are of one sort."""
    if not isinstance(value, Seq) or not value or type(value[0]) is not Map:
        return None
    key = next((key for key in value[0] if fold(key) in KINDS), None)
    return key if key and len(_by_key(value, key)) == len(value) else None


def _by_key(value: Any, key: str) -> dict[str, Map]:
    return {name: each for each in mappings(value if isinstance(value, Seq) else ()) if (name := text_at(each, key))}


def _restate_groups(pairs: list[tuple[Map, Map]]) -> bool:
    """Whether children often repeat inherited values in a group of fields, as they must if groups do not merge."""
    groups = [
        (inner, theirs[key])
        for mine, theirs in pairs
        for key, inner in mine.items()
        if type(inner) is Map and type(theirs.get(key)) is Map and inner != theirs[key]
    ]
    return sum(_restates(*each) for each in groups) >= 0.2 * len(groups) > 0


def _restates(mine: Map, theirs: Map) -> bool:
    return any(
        value == theirs[key] or (type(value) is Map and type(theirs[key]) is Map and _restates(value, theirs[key]))
        for key, value in mine.items()
        if key in theirs
    )
