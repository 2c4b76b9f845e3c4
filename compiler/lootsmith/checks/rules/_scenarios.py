"""The scenarios that checks look at."""

from collections.abc import Iterable

from ...analysis.content import ContentView
from ...analysis.creatures import spawned
from ...analysis.fights.scenario import KIND, Scenario, scenarios_of
from ...project.compilation import Compilation, Compiled
from ._references import dangling


def scenario_entries(game: Compilation) -> Iterable[Compiled]:
    """None where the kind is the project's own."""
    return game.entries.get(KIND, {}).values() if game.project.kind(KIND).is_for_designers else ()


def whole_scenarios(game: Compilation) -> list[tuple[Compiled, Scenario]]:
    """They wait, as every check on creatures does, until no entry has an error. A lineup needs its monsters too."""
    if not scenario_entries(game) or not game.cached(spawned):
        return []
    if any("monsters" in each.link.kinds for each in game.cached(dangling)):
        return []
    return [(game.entries[KIND][key], each) for key, each in scenarios_of(game.cached(ContentView)).items()]
