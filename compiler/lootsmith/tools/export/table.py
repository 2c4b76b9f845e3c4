"""A table that is ready to be written, in any format."""

from dataclasses import dataclass
from typing import NamedTuple

from ...schema.shape import Shape

Cell = str | int | float | bool


class Heading(NamedTuple):
    text: str
    shape: Shape | None = None  # Of its cells. None for a note, and for JSON.


@dataclass
class Table:
    kind: str
    headings: list[Heading]
    rows: list[dict[str, Cell]]  # The cells that are not empty, by heading.
