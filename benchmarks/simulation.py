"""Times an action in a simulation against the same action through `Game`, and two cores against one."""

import time

from game import KINDS, MANIFEST
from lootsmith import runtime
from lootsmith.analysis.fights.estimates import estimate
from lootsmith.analysis.fights.scenario import AGAINST, PARTY, Member, Scenario
from lootsmith.analysis.fights.simulation import Simulation

FIGHTS = 100
ROUNDS = 9
FIGHTS_ON_CORES = 4_000
DUEL = Scenario("duel", [Member(side, "characters", "guard") for side in (PARTY, AGAINST)])


def content(health):
    """Two guards as in game.py, who take a second for each attack."""
    kinds = {**KINDS, "attributes": {**KINDS["attributes"], "maxhp": {"default": health}}}
    return runtime.Content(kinds, {**MANIFEST, "game": {**MANIFEST["game"], "seconds": 1}})


def by_hand(loaded):
    """The shortest loop that plays the duel. Gives the count of actions, and the seconds spent setting up."""
    actions = setting_up = 0
    for seed in range(FIGHTS):
        start = time.process_time()
        game = runtime.Game(loaded, seed)
        user, target = game.spawn("guard"), game.spawn("guard")
        setting_up += time.process_time() - start
        while not user.is_down:
            actions += bool(user.attack(target))
            game.advance(0.5)
            user, target = target, user
    return actions, setting_up


def simulated(loaded):
    simulation = Simulation(loaded, DUEL)
    (result,) = estimate([simulation], FIGHTS, jobs=1)
    return sum(result.tally.of(role).taken.total() for role in simulation.policies), 0


def microseconds_each(play, loaded):
    """With the setting up, and without."""
    start = time.process_time()
    actions, setting_up = play(loaded)
    seconds = time.process_time() - start
    return 1e6 * seconds / actions, 1e6 * (seconds - setting_up) / actions, actions / FIGHTS


def wall_seconds(jobs):
    start = time.perf_counter()
    estimate([Simulation(content(100), DUEL)], FIGHTS_ON_CORES, jobs)
    return time.perf_counter() - start


if __name__ == "__main__":
    for health in (25, 100, 400):
        rounds = [[microseconds_each(play, content(health)) for play in (by_hand, simulated)] for _ in range(ROUNDS)]
        (whole, bare, actions), (ours, _, _) = (min(each) for each in zip(*rounds, strict=True))
        print(
            f"{actions:4.0f} actions a fight: {ours:5.1f} microseconds each, {ours / whole:.2f}x Game's {whole:.1f}, "
            f"or {ours / bare:.2f}x its {bare:.1f} without spawning"
        )
    one, two = map(min, zip(*[(wall_seconds(1), wall_seconds(2)) for _ in range(3)], strict=True))
    print(f"{FIGHTS_ON_CORES:,} fights: {one:.2f} s on one core, {two:.2f} s on two, {one / two:.2f}x")
