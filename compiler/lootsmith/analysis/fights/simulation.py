"""Sets a scenario up, and plays any one of its fights."""

import gc
from collections.abc import Callable
from typing import TypeVar

from ...base.errors import UsageError
from ...base.wording import quote
from ...runtime._data.entries import Catalog
from ...runtime.game import Game
from ..creatures import PLAY_FAILURES
from .fight import Fight
from .lineup import Lineup
from .policy import default_steps, written_steps
from .scenario import Scenario
from .tally import Tally

_Result = TypeVar("_Result")


class UnplayableError(UsageError):
    """A scenario cannot be played."""


class Simulation:
    """A scenario that is ready to play. A fight's dice depend only on the seed and its number."""

    def __init__(self, content: Catalog, scenario: Scenario, seed: int = 0) -> None:
        self._content, self.scenario, self.seed = content, scenario, seed
        self.lineup = lineup = Lineup(content, scenario.members)
        if lineup.fault:
            raise UnplayableError(f"{quote(scenario.id)} cannot be played. {' '.join(lineup.fault)}")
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
