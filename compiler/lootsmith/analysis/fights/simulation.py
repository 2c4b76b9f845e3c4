"""Plays each scenario many times, on several cores, and gives its figures."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from ...base.errors import UsageError
from ...base.wording import quote
from ...host.cores import parallel_map
from ...runtime._data.entries import Catalog
from ...runtime.game import Game
from ..creatures import PLAY_FAILURES
from . import statistics
from .fight import STALEMATE, WIN, Fight
from .lineup import MAX_CREATURES, Lineup
from .policy import default_steps, written_steps
from .scenario import Scenario, is_within
from .tally import Tally

_Result = TypeVar("_Result")
_FIGHTS_A_TASK = 5


class UnplayableError(UsageError):
    """A scenario cannot be played."""


class Simulation:
    """A scenario that is ready to play. A fight's dice depend only on the seed and its number."""

    def __init__(self, content: Catalog, scenario: Scenario, seed: int = 0) -> None:
        self._content, self.scenario, self.seed = content, scenario, seed
        self.lineup = lineup = Lineup(content, scenario.members)
        if lineup.size > MAX_CREATURES:
            raise UnplayableError(f"{quote(scenario.id)} can have more creatures than the {MAX_CREATURES} allowed.")
        try:
            game = Game(lineup.content, seed=0)
            self.creatures = {role: role.spawn(game) for role in lineup.roles}  # As they start.
            self.policies = {
                role: written_steps(scenario.policy[role.side], creature)
                if role.side in scenario.policy
                else default_steps(lineup, role, creature)
                for role, creature in self.creatures.items()
            }
        except PLAY_FAILURES as error:
            raise UnplayableError(f"{quote(scenario.id)} cannot be played. {error} See lootsmith check.") from error

    def play(self, number: int, play: Callable[[Fight], _Result]) -> _Result:
        """Set up a fight, and hand it to `play`. Fights are numbered from 1."""
        game = Game(self.lineup.content, f"{self.seed}/{number}")
        try:
            return play(Fight(game, self.lineup.spawn(game), self.policies))
        except PLAY_FAILURES as error:
            message = f"Fight {number} of {quote(self.scenario.id)} cannot be played. {error} See lootsmith check."
            raise UnplayableError(message) from error

    def __reduce__(self) -> tuple[object, ...]:
        return Simulation, (self._content, self.scenario, self.seed)  # A spawned worker sets it up anew.

    def tally(self, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            tally.count(number, self.play(number, Fight.play), self.policies)
        gc.collect(0)  # A game and its creatures refer to each other, and the command line has the collector off.
        return tally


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
        """The figures that differ from the old ones by more than chance would make them."""
        return [
            name
            for name, sample in self._samples().items()
            if self.figures[name] != old.figures[name] and statistics.differ(old._samples()[name], sample)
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
