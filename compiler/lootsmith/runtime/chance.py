"""Plain random choices. Each takes the generator to draw from, so that a seed replays a game."""

from collections.abc import Mapping, Sequence
from random import Random, SystemRandom
from typing import Any

from ._data.errors import LootsmithError

__all__ = ["ChanceError", "integer", "key", "sign", "value"]


class _Unseeded(SystemRandom):
    """Draws from the operating system, and so has no state for two games to share."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Unseeded, ()  # SystemRandom cannot be copied, and then neither could a skill that holds it.


DEFAULT_RNG = _Unseeded()


class ChanceError(LootsmithError, ValueError):
    """There is nothing to choose from."""


def integer(low: int, high: int | None = None, *, rng: Random | None = None) -> int:
    """A whole number from `low` up to but excluding `high`. With one argument, from 0 up to that."""
    if high is None:
        low, high = 0, low
    if not (isinstance(low, int) and isinstance(high, int) and low < high):
        raise ChanceError(f"Cannot choose a whole number from {low!r} up to but excluding {high!r}.")
    return (rng or DEFAULT_RNG).randint(low, high - 1)


def sign(*, rng: Random | None = None) -> int:
    """1 or -1."""
    return 1 - 2 * integer(2, rng=rng)


def key(collection: Mapping[Any, Any] | Sequence[Any], *, rng: Random | None = None) -> Any:
    """A key of a mapping, or an index of a list."""
    if not collection:
        raise ChanceError("Cannot choose from an empty collection.")
    index = integer(len(collection), rng=rng)
    return list(collection)[index] if isinstance(collection, Mapping) else index


def value(collection: Mapping[Any, Any] | Sequence[Any], *, rng: Random | None = None) -> Any:
    """A value of a mapping or of a list."""
    return collection[key(collection, rng=rng)]


def percent_of(record: Mapping[str, Any]) -> float:
    """The chance of an effect or of a treasure's row."""
    percent: float = record.get("percent", 100)
    return percent


def happens(percent: float, rng: Random) -> bool:
    """Whether something with this chance happens. A certainty either way draws nothing."""
    return percent >= 100 or (percent > 0 and rng.random() * 100 < percent)
