"""Reports a scenario that cannot be played as it is written."""

from collections.abc import Iterator

from ...analysis.content import ContentView
from ...analysis.fights.lineup import MAX_CREATURES, Lineup
from ...analysis.fights.scenario import AGAINST, KIND, SIDES, read_member
from ...analysis.fights.steps import VERBS
from ...base.codes import error
from ...base.findings import Finding, at_key, at_value, fault
from ...base.model import members
from ...base.wording import listing, quote
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._data import paths
from ..rule import Rule
from ._records import may_mislead, records
from ._scenarios import scenario_entries, whole_scenarios

CODE = error(
    "invalid-scenario",
    "With `[game]`: a step of a scenario's policy has no action or several, a member names nobody, an encounter is "
    f"given a creature's fields, or a fight has no enemy or can have more than {MAX_CREATURES} creatures.",
)
RULE = Rule(CODE)
_CHOICES = [(f"{AGAINST}/*", "member", ("id", "encounter")), *((f"policy/{side}/*", "step", VERBS) for side in SIDES)]


@RULE.each_entry(KIND)
def check_choices(entry: Compiled, project: Project) -> Iterator[Finding]:
    if not project.kind(KIND).is_for_designers:
        return
    for pattern, noun, keys in _CHOICES:
        for record, path in records(entry, pattern):
            given = [key for key in record if key in keys]
            if len(given) > 1:
                message = f"A {noun} has only one of {listing(keys, 'and')}, and this has {listing(given, 'and')}."
                hint = f"Make a {noun} of each."
                yield fault(CODE, at_key(record.at[given[1]]), message, hint, path=(*path, given[1]))
            elif not given and not may_mislead(entry, path):
                holder = paths.find(entry.value, pattern.split("/")[:-1])
                message, hint = f"This {noun} has no {listing(keys)}.", "Add one, or delete it."
                yield fault(CODE, at_value(holder.at[path[-1]]), message, hint, path=path)


@RULE.whole_game
def check_encounters(game: Compilation) -> Iterator[Finding]:
    for entry in (each for each in scenario_entries(game) if AGAINST in each.value):
        for index, row, _ in members(entry.value[AGAINST]):
            member = read_member(AGAINST, row, game.cached(ContentView))
            extra = [key for key in row if key not in ("id", "encounter", "quantity")]
            if member and member.kind == "encounters" and extra:
                message = f"{quote(member.id)} is an encounter, so it cannot be given {quote(extra[0])}."
                hint = "List its monsters here instead, each with the fields that it should have."
                yield fault(CODE, at_key(row.at[extra[0]]), message, hint, path=(AGAINST, index, extra[0]))


@RULE.whole_game
def check_size(game: Compilation) -> Iterator[Finding]:
    for entry, scenario in game.cached(whole_scenarios):
        if problem := Lineup(game.cached(ContentView), scenario.members).fault:
            yield fault(CODE, at_key(entry.spot), *problem)
