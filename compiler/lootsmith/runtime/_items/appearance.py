"""How an item looks to a player, before and after it is identified. Errors use this too, so none gives it away."""

from .._data.entries import Entry, title


def is_identified(item: Entry) -> bool:
    return bool(item.get("identified", not item.get("assayingValue")))


def name(item: Entry) -> str:
    """The name that a player sees."""
    return str((not is_identified(item) and item.get("unidentifiedName")) or title(item))


def description(item: Entry) -> str:
    """The description that a player sees. That of a disguised item never gives it away."""
    disguised = not is_identified(item) and ("unidentifiedName" in item or "unidentifiedDescription" in item)
    return str(item.get("unidentifiedDescription" if disguised else "description", ""))
