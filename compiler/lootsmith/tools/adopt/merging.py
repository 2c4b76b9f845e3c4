"""Guesses how a child's values combine with its parent's."""

import re
from collections import Counter
from typing import Any

from ...base.model import Map, Seq
from ...base.names import fold
from ...read.raw import LIST_MEMBER
from .draft import KindDraft, SourceDraft
from .inheritance import ParentLink
from .record_fields import mappings, text_at
from .vocabulary import KINDS

_XML_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|$)")


def appends_lists(source: SourceDraft) -> bool:
    """Where XML writes its lists with <li>, a child's members are added to its parent's."""
    texts = (tree.spot[0].text for file in source.data if file.format == "XML" for tree in file.documents)
    return bool(source.proto_key) and any(f"<{LIST_MEMBER}>" in _XML_COMMENT.sub("", text) for text in texts)


def set_merge(kind: KindDraft, links: list[ParentLink]) -> None:
    """Find the lists of components, in which a child names one of its parent's to change a part of it."""
    votes: dict[tuple[str, str], Counter[bool]] = {}
    matched: list[tuple[Map, Map]] = []
    for child, parent, _, _ in links:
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
