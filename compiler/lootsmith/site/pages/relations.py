"""How a kind names its references on the pages that they lead to: a heading, and a note beside each link."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ...analysis.amounts import total_range
from ...base.model import Steps
from ...base.names import words
from ...project.compilation import Compiled
from ...runtime._items.stacks import quantity_range
from ...schema.shape import ANY
from ..render.context import Context
from ..render.text import amount, escaped, formula, join, signed, span

# Returns HTML, given the holder, the path of each of its references to the target under one heading, and the target.
Note = Callable[[Context, Compiled, Sequence[Steps], Compiled], str]

_MOST_FIELDS_IN_A_ROW = 5


class Heading(NamedTuple):
    position: float  # Lower comes first on the page, and wins where two relations match one reference.
    text: str  # Translated when it is shown, unless it is Markup.


class Relation(NamedTuple):
    """Lists a reference under `heading` if it stands at one of `places`.

    A place is the names of the fields that lead to it, with dots between them and `*` for any name. A row's `id` and
    an id that is a key are left off.
    """

    heading: Heading
    places: tuple[str, ...]
    note: Note | None = None
    when: Callable[[Compiled, Steps], bool] | None = None  # A further test, given the holder and the path.

    def covers(self, fields: tuple[str, ...]) -> bool:
        patterns = (place.split(".") for place in self.places)
        return any(
            len(pattern) == len(fields) and all(step in ("*", name) for step, name in zip(pattern, fields, strict=True))
            for pattern in patterns
        )


def value_at(holder: Compiled, path: Steps) -> Any:
    value: Any = holder.value
    for step in path:
        value = value[step]
    return value


def record_at(holder: Compiled, path: Steps) -> dict[str, Any]:
    """The nested mapping that directly holds a reference. Empty if there is none."""
    record = value_at(holder, path[:-1]) if len(path) > 1 else None
    return record if isinstance(record, dict) else {}


def times_text(quantities: Iterable[tuple[Any, Any]]) -> str:
    """The total of some rows' fewest and most, as HTML. Empty for exactly one."""
    rows = list(quantities)
    if not all(isinstance(end, int | float) for row in rows for end in row):
        return ", ".join(f"&times;{formula(low)}" for low, _ in rows if isinstance(low, int | float | str))
    low, high = total_range(rows)
    return "" if low == high == 1 else f"&times;{escaped(span(low, high))}"


def quantity_note(_context: Context, holder: Compiled, paths: Sequence[Steps], _target: Compiled) -> str:
    return times_text(quantity_range(record_at(holder, path)) for path in paths)


def plain_note(context: Context, holder: Compiled, paths: Sequence[Steps], target: Compiled) -> str:
    """For a field whose meaning is not known: two mentions are a quantity only where the rows give one."""
    if holder.spot[0].is_existing:
        return _row_note(context, holder, paths[0]) if len(paths) == 1 else ""
    counted = [path for path in paths if not record_at(holder, path).keys().isdisjoint(("quantity", "maxQuantity"))]
    return quantity_note(context, holder, paths, target) if counted else ""


def _row_note(context: Context, holder: Compiled, path: Steps) -> str:
    """The numbers that stand beside a reference in a short row, such as a drop's rate."""
    row = record_at(holder, path) if len(path) > 1 else holder.value
    if len(row.keys() - {"id", "name"}) > _MOST_FIELDS_IN_A_ROW or isinstance(path[-1], int):
        return ""
    if isinstance(value_at(holder, path), int | float):  # The reference is its key.
        return amount(value_at(holder, path))
    others = {key for key, value in row.items() if type(value) not in (int, float) or words(key).endswith(" id")}
    return join(context.fields.others(row, ANY, others))


def bonus_note(_context: Context, holder: Compiled, paths: Sequence[Steps], _target: Compiled) -> str:
    if len(paths) == 1:
        return signed(value_at(holder, paths[0]))
    return ", ".join(dict.fromkeys(signed(value_at(holder, path)) for path in paths))


def value_note(_context: Context, holder: Compiled, paths: Sequence[Steps], target: Compiled) -> str:
    """The number or the least number that the target's id is the key of."""
    value = value_at(holder, paths[0])
    if isinstance(value, dict):
        low, high = value.get("min"), value.get("max")
        value = span(low, high) if isinstance(low, int | float) and isinstance(high, int | float) else low
    if isinstance(value, str):
        return formula(value) if paths[0][-1] == target.id else ""
    return amount(value) if isinstance(value, int | float) else ""
