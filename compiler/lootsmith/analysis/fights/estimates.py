"""Plays scenarios many times, on several cores, and gives their figures."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...host.cores import parallel_map
from . import statistics
from .fight import STALEMATE, WIN
from .scenario import is_within
from .simulation import Simulation
from .tally import Tally

_FIGHTS_A_TASK = 5


@dataclass
class Estimate:
    """What a scenario's fights came to."""

    simulation: Simulation
    tally: Tally = field(default_factory=Tally)

    @property
    def id(self) -> str:
        return self.simulation.scenario.id

    @property
    def runs(self) -> int:
        return self.tally.outcomes.total()

    @property
    def margin(self) -> float:
        return statistics.wilson_margin(self.tally.outcomes[WIN], self.runs)

    @property
    def interval(self) -> tuple[float, float]:
        return statistics.wilson_interval(self.tally.outcomes[WIN], self.runs)

    @cached_property
    def figures(self) -> dict[str, float | None]:
        """By the names that `expect` has for them. One that no fight gave is None."""
        figures = {
            "wins": 100 * self.tally.outcomes[WIN] / self.runs,
            "seconds": statistics.median(self.tally.seconds),
            "health": statistics.mean(self.tally.health),
            "stalemates": self.tally.outcomes[STALEMATE],
        }
        return {name: value and round(value, 6) for name, value in figures.items()}

    @property
    def missed(self) -> list[str]:
        """The figures that are outside what the scenario expects."""
        expected = self.simulation.scenario.expect.items()
        return [name for name, bounds in expected if (got := self.figures[name]) is None or not is_within(got, bounds)]

    @property
    def is_near_a_bound(self) -> bool:
        """Whether the interval of the wins has a bound of `expect` inside it."""
        (low, high), expected = self.interval, self.simulation.scenario.expect.get("wins", {})
        return any(low < bound < high for bound in expected.values() if 0 < bound < 100)

    def moved_from(self, old: "Estimate") -> list[str]:
        """The figures that differ from the old ones by more than chance would make them.

        The millisecond between first turns can part two lengths surely, so a difference must also be one that shows.
        """
        shown = [{name: value and round(value, 1) for name, value in each.figures.items()} for each in (old, self)]
        return [
            name
            for name, sample in self._samples().items()
            if shown[0][name] != shown[1][name] and statistics.differ(old._samples()[name], sample)
        ]

    def _samples(self) -> dict[str, statistics.Sample]:
        wins, stalemates = self.tally.outcomes[WIN], self.tally.outcomes[STALEMATE]
        return {
            "wins": {1: wins, 0: self.runs - wins},
            "seconds": self.tally.seconds,
            "health": self.tally.health,
            "stalemates": {1: stalemates, 0: self.runs - stalemates},
        }


def estimate(
    simulations: Sequence[Simulation], runs: int, jobs: int | None = None, tick: Callable[[], None] = lambda: None
) -> list[Estimate]:
    """`tick` is called once for each fight. The figures do not depend on `jobs`."""
    estimates = [Estimate(each) for each in simulations]
    firsts = range(1, runs + 1, _FIGHTS_A_TASK)

    def play(task: int) -> Tally:
        first = firsts[task % len(firsts)]
        return simulations[task // len(firsts)].tally(range(first, min(first + _FIGHTS_A_TASK, runs + 1)))

    gc.collect(0)  # So that no worker has to walk the whole of the content.
    for task, tally in parallel_map(play, range(len(simulations) * len(firsts)), is_large=True, jobs=jobs):
        estimates[task // len(firsts)].tally.add(tally)
        for _ in range(tally.outcomes.total()):
            tick()
    return estimates
