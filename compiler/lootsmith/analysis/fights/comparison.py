"""Plays the scenarios of two versions of a game, and finds the figures that moved by more than chance."""

from collections.abc import Callable
from typing import NamedTuple

from ...base.wording import quote
from ...runtime._data.entries import Catalog
from .estimates import Estimate, estimate
from .scenario import KIND, is_scenario, read_scenario
from .simulation import Simulation, UnplayableError

Progress = Callable[[str, int], Callable[[], None]]


class Move(NamedTuple):
    id: str
    old: Estimate | None  # None where that version lacks the scenario, or cannot play it.
    new: Estimate | None
    problem: str  # Why a version cannot play it.

    @property
    def moved(self) -> list[str]:
        return self.new.moved_from(self.old) if self.old and self.new else []

    @property
    def new_policies(self) -> list[str]:
        """The creatures that take other steps than they did, which can move a figure as much as their stats do."""
        old, new = (_steps_by_creature(each) if each else {} for each in (self.old, self.new))
        return [name for (side, name), steps in new.items() if old.get((side, name), steps) != steps]


def compare_scenarios(
    old: Catalog, new: Catalog, runs: int, seed: int, jobs: int | None, progress: Progress
) -> list[Move]:
    """Each version plays its own definition of a scenario, with the same dice."""
    before = _scenario_ids(old)
    earlier = {
        key: next((each for each in (key, *new[KIND][key].get("formerIds", ())) if each in before), None)
        for key in _scenario_ids(new)
    }
    tick = progress("Playing fights", runs * sum(1 + bool(each) for each in earlier.values()))

    def play(content: Catalog, key: str, version: str) -> tuple[Estimate | None, str]:
        try:
            if scenario := read_scenario(content[KIND][key], content):
                return estimate([Simulation(content, scenario, seed)], runs, jobs, tick)[0], ""
            return None, f"In the {version} version, {quote(key)} names a creature that the game lacks."
        except UnplayableError as error:
            return None, f"In the {version} version: {error}"

    moves = []
    for key, old_key in earlier.items():
        then, old_problem = play(old, old_key, "old") if old_key else (None, "")
        now, problem = play(new, key, "new")
        moves.append(Move(key, then, now, problem or old_problem))
    return moves


def _scenario_ids(content: Catalog) -> list[str]:
    return [key for key in content.get(KIND, {}) if is_scenario(content, KIND, key)]


def _steps_by_creature(played: Estimate) -> dict[tuple[str, str], list[object]]:
    policies = played.simulation.policies.items()
    return {(role.side, role.name): [step.as_written() for step in steps] for role, steps in policies}
