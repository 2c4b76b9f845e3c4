"""The sizes past which content is refused with a `limit` finding. docs/content.md states them."""

from typing import Any

from . import codes
from .findings import Place, Unreadable
from .model import Calculation, Map, Pending, Seq

FILE_BYTES = 256 * 2**20
TABLE_CELLS = 5_000_000  # With the empty ones that come before a filled one.
NESTING = 64
ALIAS_VALUES = 100_000  # What YAML aliases may add to any file,
ALIAS_VALUES_PER_CHARACTER = 10  # and what they may add on top for each character of it.
ENTRY_VALUES = 1_000_000  # What one entry may gain from its parents and operators.
GAME_VALUES = 5_000_000  # What all the entries of any game may inherit,
GAME_VALUES_PER_CHARACTER = 10  # and what they may inherit on top for each character of its content.
VARIANTS = 100_000
CHARACTERS_PER_VALUE = 32  # Long text counts as many values, since repeating it costs as much.

_SMALL = {int, float, bool}


def too_deep(place: Place) -> Unreadable:
    message = f"This is nested more than {NESTING} levels deep."
    return Unreadable(
        codes.LIMIT, place, message, "Move the inner part into an entry of its own, and refer to it by id."
    )


def too_large(place: Place) -> Unreadable:
    message = f"Through its parents and operators, this entry grows by more than {ENTRY_VALUES:,} values."
    return Unreadable(
        codes.LIMIT, place, message, "Look for lists that grow at each step of inheritance, or split it up."
    )


def count_values(value: Any) -> int:
    """Count the values in this, at any depth. Containers cache their count, so a shared part is walked once."""
    value_type = type(value)
    if value_type is Pending:
        return sum(1 + count_values(operation.argument) for operation in value.operations)
    if value_type is not Map and value_type is not Seq:
        if value_type is Calculation:
            return len(value.formula) + len(value.mods)  # Each entry that inherits it works all of it out.
        return 1 + len(value) // CHARACTERS_PER_VALUE if isinstance(value, str) else 1
    total: int = getattr(value, "value_count", 0)
    if not total:
        characters = sum(map(len, value)) if value_type is Map else 0
        for member in value.values() if value_type is Map else value:
            if type(member) is str:
                characters += len(member)
            elif type(member) not in _SMALL:
                total += count_values(member) - 1
        value.value_count = total = total + 1 + len(value) + characters // CHARACTERS_PER_VALUE
    return total
