"""Plays the scenarios for the balance page, within a limit of work so that a build stays quick.

Work is counted and not timed, since the same content must give the same page. Its unit is one creature spawned.
"""

import math
from contextlib import suppress
from typing import NamedTuple

from ..project.compilation import Compilation
from ..runtime import Game
from ..runtime._data.entries import Catalog
from .content import ContentView
from .creatures import PLAY_FAILURES, spawned
from .fights.estimates import Estimate
from .fights.fight import Fight, Turn
from .fights.lineup import Lineup
from .fights.policy import spawns_for_trials
from .fights.scenario import KIND, Scenario, scenarios_of
from .fights.simulation import Simulation, UnplayableError

QUICK_RUNS = 40
_MOST_WORK = 1_200
_WORK_OF_A_TURN = 0.25


class Results(NamedTuple):
    """By the scenario's id. One that is in neither was too much work."""

    played: dict[str, Estimate]
    unplayable: dict[str, str]  # With the reason.


class _OutOfWork(Exception):
    pass


class _Allowance:
    def __init__(self, work: float) -> None:
        self._left = work

    def spend(self, work: float) -> None:
        self._left -= work
        if self._left < 0:
            raise _OutOfWork

    def play(self, fight: Fight) -> Fight:
        fight.on_turn = self._on_turn
        return fight.play()

    def _on_turn(self, _turn: Turn) -> None:
        self.spend(_WORK_OF_A_TURN)


def scenario_results(game: Compilation) -> Results:
    """The figures are those of `simulate` with as many runs. The smallest scenarios are played first."""
    results, asked = Results({}, {}), game.project.site.scenario_runs
    if asked == 0 or KIND not in game.entries or not game.cached(spawned):
        return results
    content, runs = game.cached(ContentView), asked or QUICK_RUNS
    allowance = _Allowance(math.inf if asked else _MOST_WORK)
    scenarios = scenarios_of(content)
    spawns = {key: _spawns(content, scenario, runs) for key, scenario in scenarios.items()}
    with suppress(_OutOfWork):
        for key in sorted(scenarios, key=spawns.__getitem__):
            allowance.spend(spawns[key])
            try:
                results.played[key] = _estimate(Simulation(content, scenarios[key]), runs, allowance)
            except UnplayableError as error:
                results.unplayable[key] = str(error)
    return results


def _estimate(simulation: Simulation, runs: int, allowance: _Allowance) -> Estimate:
    estimate = Estimate(simulation)
    for number in range(1, runs + 1):
        estimate.tally.count(number, simulation.play(number, allowance.play), simulation.policies)
    return estimate


def _spawns(content: Catalog, scenario: Scenario, runs: int) -> int:
    """The most that its fights need, with the trials by which a default policy ranks a creature's attacks."""
    lineup = Lineup(content, scenario.members)
    total, game = runs * sum(role.most for role in lineup.roles), Game(lineup.content, seed=0)
    for role in (role for role in lineup.roles if role.side not in scenario.policy):
        with suppress(*PLAY_FAILURES):
            total += spawns_for_trials(lineup, role, role.spawn(game))
    return total
