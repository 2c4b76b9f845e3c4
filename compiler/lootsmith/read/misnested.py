"""Reports an entry that a stray indent, or a misplaced bracket or closing tag, has made a field of the one above."""

from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, at_key, fault
from ..base.model import Map, members
from ..base.names import fold, noun, plural
from ..schema.kinds import Kind

_TEXTS = {"id", "name", "title", "description", "text", "icon"}


def misnested_entries(raw: Map, kind: Kind, has_ids_as_keys: bool) -> Iterator[Finding]:
    for key, value, spot in members(raw):
        if not isinstance(value, Map) or key in kind.shape.fields:
            continue
        is_sure = "proto" in value or ("id" in value and plural(key) == kind.name)
        is_dotted = any(inner[1] == spot[1] for inner in value.at.values())  # As INI's a.b, which is nested on purpose.
        if is_sure or (has_ids_as_keys and not is_dotted and _is_like_an_entry(key, value, raw, kind)):
            message = f"This looks like another {noun(kind.name)}, but it is inside this one, and is read as its field."
            hint = "End the entry above before it starts, and line it up with that one."
            hint += "" if is_sure else " If it is a field, name it in a schema for the kind."
            yield fault(codes.AMBIGUOUS_TEXT, at_key(spot), message, hint, path=(key,))


def _is_like_an_entry(key: str, value: Map, outer: Map, kind: Kind) -> bool:
    """A name and a description are not enough, since a translation or an author has those too."""
    if key.startswith("@"):
        return True
    if not isinstance(name := value.get("name"), str):
        return False
    known = {field for field in value if field in kind.shape.fields or field in outer}
    return len(known) * 2 >= len(value) and (fold(key) == fold(name) or bool(known - _TEXTS))
