"""Plays the scenarios of two versions of a game, and finds the figures that moved by more than chance."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...runtime._data.entries import Catalog
from .scenario import Scenario, scenarios_of
from .simulation import Estimate, Simulation, UnplayableError, estimate

Progress = Callable[[str, int], Callable[[], None]]


class Move(NamedTuple):
    old: Estimate | None  # None if the old version lacks the scenario, or cannot play it.
    new: Estimate
    moved: list[str]


def compare_scenarios(
    old: Catalog, new: Catalog, runs: int, seed: int, jobs: int | None, progress: Progress
) -> list[Move]:
    """Each version plays its own definition of a scenario, with the same dice."""
    before, after = scenarios_of(old), scenarios_of(new)
    pairs = [(_earlier(scenario, before), scenario) for scenario in after.values()]
    tick = progress("Playing fights", runs * sum(1 + bool(earlier) for earlier, _ in pairs))
    moves = []
    for earlier, scenario in pairs:
        (now,) = estimate([Simulation(new, scenario, seed)], runs, jobs, tick)
        then = None
        with suppress(UnplayableError):  # The new version may be the one that mends it.
            then = estimate([Simulation(old, earlier, seed)], runs, jobs, tick)[0] if earlier else None
        moves.append(Move(then, now, now.moved_from(then) if then else []))
    return moves


def _earlier(scenario: Scenario, before: dict[str, Scenario]) -> Scenario | None:
    return next((before[each] for each in (scenario.id, *scenario.former_ids) if each in before), None)
