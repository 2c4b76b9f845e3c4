"""Turns a [[sources]] table and a kind's `refs` into settings."""

from typing import Any

from ...base import codes
from ...base.findings import Unreadable, at_key
from ...base.model import Map, members
from ...base.wording import quote
from ...project.settings import RecordSource
from ...schema.kinds import DeclaredReference, Target

_NEED_RECORDS = ("format", "skip", "proto_id_key", "inherit_key", "pairs")


def record_source(about: Map) -> RecordSource:
    given: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in about.items()}
    choices = given.get("id_key", ("id",))
    given |= {"id_key": choices[0], "spot": about.at["files"]}
    if "records" in about:
        pairs = tuple([(tag, tuple(keys)) for tag, keys in about.get("pairs", {}).items()])
        defaults: dict[str, Any] = {"proto_key": "", "abstract_key": "", "keep_tags": True}
        given |= {"id_choices": choices, "pairs": pairs}
        return RecordSource(**defaults | given)
    if key := next((key for key in about if key in _NEED_RECORDS or (key == "id_key" and len(choices) > 1)), None):
        what = "A list under 'id_key'" if key == "id_key" else quote(key)
        hint = 'Say where the records are, as in records = "*" for those at the top of each file.'
        raise Unreadable(codes.MISSING_FIELD, at_key(about.at[key]), f"{what} works only beside 'records'.", hint)
    return RecordSource(**given)


def require_records(about: Map, sources: list[RecordSource]) -> None:
    """Refuse a kind's keys that only existing data would heed, where there is none."""
    key = next((key for key in about if key in ("id_key", "aliases")), None)
    if key and not any(each.records for each in sources):
        message = f"Under a kind, {quote(key)} works only for files whose [[sources]] table has 'records'."
        raise Unreadable(codes.MISSING_FIELD, at_key(about.at[key]), message, "Add such a table, or delete this.")


def declared_references(written: Map, earlier: tuple[DeclaredReference, ...]) -> tuple[DeclaredReference, ...]:
    """These lines come before the earlier ones, and take the place of any for the same path."""
    declared = {}
    for path, names, spot in members(written):
        parts = [name.removesuffix("?").partition(".") for name in names]
        targets = tuple([Target(kind, field or "id") for kind, _, field in parts])
        declared[path] = DeclaredReference(path, targets, any(name.endswith("?") for name in names), spot)
    return (*declared.values(), *(each for each in earlier if each.path not in declared))
