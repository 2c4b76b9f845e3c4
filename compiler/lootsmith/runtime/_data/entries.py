"""Finds entries in content, which may be a loaded build or plain dicts of kind to id to entry."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from .errors import LootsmithError

Entry: TypeAlias = Mapping[str, Any]
Catalog: TypeAlias = Mapping[str, Mapping[str, Entry]]
Variables: TypeAlias = Mapping[str, str | float]  # For each name in formulas, a path or a constant.

DEFAULT_VARIABLES: Mapping[str, str] = {"LVL": "level"}
DEFAULT_HANDS = ("rightHand", "leftHand")


class UnknownEntryError(LootsmithError, LookupError):
    """The content has no entry of this `kind` and `id`."""

    def __init__(self, kind: str, id: str) -> None:
        super().__init__(kind, id)
        self.kind = kind
        self.id = id

    def __str__(self) -> str:
        return f"The content has nothing in {self.kind} with the id {self.id!r}."


def get(content: Catalog, kind: str, id: str) -> Entry:
    entry = content.get(kind, {}).get(id)
    if entry is None:
        raise UnknownEntryError(kind, id)
    return entry


def current_id(content: Catalog, kind: str, id: str) -> str | None:
    """The id that an entry has now, following a rename. None if it is gone."""
    entries = content.get(kind, {})
    if id in entries:
        return id
    return next((now for now, entry in entries.items() if id in entry.get("formerIds", ())), None)


def variables(source: Catalog | Entry) -> Variables:
    """What a project's variables mean. Loaded content and its entries know, and plain dicts have only LVL."""
    return getattr(source, "variables", DEFAULT_VARIABLES)


def currency(content: Catalog) -> str | None:
    return getattr(content, "currency", None)


def hands(content: Catalog) -> Sequence[str]:
    return getattr(content, "hands", DEFAULT_HANDS)


def title(entry: Entry) -> str:
    """What to call an entry in an error."""
    return str(entry.get("name") or entry.get("id") or "this")
