"""What the rows of a treasure table mean."""

from typing import NamedTuple

from .._data.entries import Entry
from ..chance import percent_of

MAX_DRAWS = 100_000


class Row(NamedTuple):
    kind: str  # "items" or "treasures". Empty for a row that gives nothing.
    id: str
    quantity: float | str
    odds: float  # A percent under `always`, and a weight under `entries`.


class Table(NamedTuple):
    always: list[Row]  # Each is tried once.
    entries: list[Row]  # One is drawn, `rolls` times.
    rolls: float | str


def table_of(treasure: Entry) -> Table:
    always = [_row(row, percent_of(row)) for row in _written(treasure, "always")]
    entries = [_row(row, row.get("weight", 1)) for row in _written(treasure, "entries")]
    return Table(always, entries, treasure.get("rolls", 1))


def times(total: float) -> int:
    """The number of draws or items that a rolled total gives."""
    return max(0, int(total))


def _written(treasure: Entry, section: str) -> list[Entry]:
    return [{"item": row} if isinstance(row, str) else row for row in treasure.get(section, ())]


def _row(row: Entry, odds: float) -> Row:
    if "treasure" in row:
        return Row("treasures", row["treasure"], row.get("quantity", 1), odds)
    item_id = row.get("item", row.get("id")) or ""
    return Row("items" if item_id else "", item_id, row.get("quantity", 1), odds)
