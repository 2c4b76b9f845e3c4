"""Remembers results from one compile to the next, so that after an edit only what it touches is worked out again.

A cold build runs the same code with nothing remembered. Keys hold the inputs themselves, mostly by identity, so a
remembered result cannot be stale.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._now: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._before

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        result: T | None = self._before.get(key)
        if result is None:
            result = work()
        self._now[key] = result
        return result

    def end_run(self) -> None:
        """Forget whatever this compile did not use."""
        self._before, self._now = self._now, {}
