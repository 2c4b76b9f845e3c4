"""The checks that need the whole game, other than that references resolve."""

from collections.abc import Callable, Iterable

from ..compilation import Compilation
from ..findings import Finding
from .references import check_former_ids

CHECKS: list[Callable[[Compilation], Iterable[Finding]]] = [
    check_former_ids,
]
