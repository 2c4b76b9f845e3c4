"""The creatures that scenarios change, spawned so that checks can judge them as they judge any other."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...base.model import Map, members, new_map, rebuilt
from ...project.compilation import Compilation, Compiled
from ...runtime import Game
from ..content import ContentView
from ..creatures import PLAY_FAILURES, Spawned, spawned
from .lineup import Lineup
from .scenario import KIND, SIDES, read_member


def spawned_and_patched(game: Compilation) -> list[Spawned]:
    """A patched creature's entry has only what the scenario writes, so its own faults are not found again."""
    everyone = game.cached(spawned)
    scenarios = game.entries.get(KIND, {}).values() if everyone and game.project.kind(KIND).is_for_designers else ()
    return [*everyone, *(each for scenario in scenarios for each in _patched(game, scenario))]


def _patched(game: Compilation, scenario: Compiled) -> Iterator[Spawned]:
    content = game.cached(ContentView)
    for side in SIDES:
        for index, row, _ in members(scenario.value[side]):
            member = read_member(side, content[KIND][scenario.id][side][index], content)
            if not member or not member.patch or member.kind == "encounters":
                continue
            lineup = Lineup(content, [replace(member, level=None)])
            entry = replace(scenario, spot=row.at["id"], value=_as_written(row, game.entries[member.kind][member.id]))
            with suppress(*PLAY_FAILURES):
                yield Spawned(entry, lineup.roles[0].spawn(Game(lineup.content, seed=0)), (side, index))


def _as_written(patch: Map, creature: Compiled) -> Map:
    """Without the attributes that it only takes from the creature."""
    written = new_map(patch)
    if "attributes" in patch and "attributes" in creature.value:
        own = [row for row in members(patch["attributes"]) if creature.value["attributes"].at.get(row[0]) != row[2]]
        written["attributes"] = rebuilt(patch["attributes"], own)
    return written
