"""What is asked about one field's values, and the answer."""

from typing import NamedTuple

from ....base.field_paths import Path
from ....schema.kinds import Target

NEARLY_ALL = 0.9


class Question(NamedTuple):
    kind: str
    path: Path
    needs_name: bool = False  # Whether only a kind that the field is named for will do.
    is_echo: bool = False  # Whether most values are their own entry's id, so that they must name another kind.


class Match(NamedTuple):
    targets: tuple[Target, ...]
    hits: int  # Of distinct values.
    misses: tuple[str, ...]
    is_sure: bool  # Whether a value that names nothing is a fault.
