"""Which of a weapon's `onAttack` effects happen: all that are certain, and one draw among the others."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .._data.entries import Entry
from ..chance import percent_of


class Pick(NamedTuple):
    """Effects are given by their place in the list."""

    certain: list[int]
    weights: dict[int, float]  # Of those that share the draw.
    nothing: float  # The weight of drawing none of them.

    @property
    def total(self) -> float:
        return sum(self.weights.values()) + self.nothing


def pick_of(effects: Sequence[Entry]) -> Pick:
    certain, weights = [], {}
    for index, effect in enumerate(effects):
        if (percent := percent_of(effect)) >= 100:
            certain.append(index)
        elif percent > 0:
            weights[index] = percent
    return Pick(certain, weights, max(0, 100 - sum(weights.values())))


def draw(effects: Sequence[Entry], rng: Random) -> list[Entry]:
    """The effects of one attack."""
    if len(effects) == 1 and "percent" not in effects[0]:
        return [effects[0]]
    certain, weights, nothing = pick_of(effects)
    drawn = rng.choices([*weights, None], [*weights.values(), nothing]) if weights else []
    return [effects[index] for index in (*certain, *drawn) if index is not None]
