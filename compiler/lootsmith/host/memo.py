"""Remembers results from one compile to the next, so that after an edit only what it touches is worked out again.

A cold build runs the same code with nothing remembered. Keys hold the inputs themselves, mostly by identity, so a
remembered result cannot be stale.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._current: dict[Hashable, Any] = {}
        self._previous: dict[Hashable, Any] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._previous

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The previous compile's result for this key, or else a newly computed one."""
        result: T | None = self._previous.get(key)
        if result is None:
            result = compute()
        self._current[key] = result
        return result

    def end_run(self) -> None:
        """Forget whatever this compile did not use."""
        self._previous, self._current = self._current, {}


class NoMemo(Memo):
    """For a compile that no other follows, which saves hashing each key."""

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        return compute()
