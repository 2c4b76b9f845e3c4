"""How a kind names its references on the pages that they lead to: a heading, and a note beside each link."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...base.model import Steps
from ...project.compilation import Compiled
from ...runtime._items.stacks import quantity_range
from ..render.context import Context
from ..render.text import number, signed, span

Note = Callable[[Context, Compiled, Steps, Compiled], str]  # Returns HTML, given the holder, the path and the target.


class Heading(NamedTuple):
    position: float  # Lower comes first on the page, and wins where two relations match one reference.
    text: str


class Relation(NamedTuple):
    """Lists a reference under `heading` if any of `fields` is in its path."""

    heading: Heading
    fields: tuple[str, ...]
    note: Note | None = None
    when: Callable[[Compiled, Steps], bool] | None = None  # A further test, given the holder and the path.


def value_at(holder: Compiled, path: Steps) -> Any:
    value: Any = holder.value
    for step in path:
        value = value[step]
    return value


def record_at(holder: Compiled, path: Steps) -> dict[str, Any]:
    """The nested mapping that directly holds a reference. Empty if there is none."""
    record = value_at(holder, path[:-1]) if len(path) > 1 else None
    return record if isinstance(record, dict) else {}


def quantity_note(_context: Context, holder: Compiled, path: Steps, _target: Compiled) -> str:
    low, high = quantity_range(record_at(holder, path))
    is_counted = isinstance(low, int) and isinstance(high, int) and (low, high) != (1, 1)
    return f"&times;{span(low, high)}" if is_counted else ""


def bonus_note(_context: Context, holder: Compiled, path: Steps, _target: Compiled) -> str:
    return signed(value_at(holder, path))


def value_note(_context: Context, holder: Compiled, path: Steps, _target: Compiled) -> str:
    value = value_at(holder, path)
    value = value.get("min") if isinstance(value, dict) else value
    return number(value) if isinstance(value, int | float) else ""
