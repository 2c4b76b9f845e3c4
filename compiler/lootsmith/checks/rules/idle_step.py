"""Reports a step of a scenario's policy that nobody on its side could take."""

from collections.abc import Iterator

from ...analysis.content import ContentView
from ...analysis.creatures import PLAY_FAILURES
from ...analysis.fights.actions import KIND_OF_VERB, actions_of
from ...analysis.fights.lineup import Lineup
from ...analysis.fights.scenario import PARTY
from ...analysis.fights.steps import action_of
from ...base.codes import warning
from ...base.findings import Finding
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime import Game
from ..rule import Rule, at_member
from ._records import records
from ._scenarios import whole_scenarios

CODE = warning(
    "idle-step",
    "With `[game]`: a step of a scenario's policy names an item, a skill, a spell or a feat that nobody on that side "
    "can use, so it is never taken.",
)
RULE = Rule(CODE)
_HINTS = {
    "use": "Add it to a member's inventory. The item needs an onUse.",
    "skill": "Add it to a member's skills, or raise the level until a class gives it. It must not be passive.",
    "cast": "Add it to a member's spells.",
    "feat": "Add it to a member's feats. The feat needs usesPerDay.",
}


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for entry, scenario in (each for each in game.cached(whole_scenarios) if each[1].policy):
        lineup = Lineup(game.cached(ContentView), scenario.members)
        trial = Game(lineup.content, seed=0)
        try:
            known = {(role.side, action) for role in lineup.roles for action in actions_of(role.spawn(trial))}
        except PLAY_FAILURES:  # The creature has a finding of its own.
            continue
        for side in scenario.policy:
            for record, path in records(entry, f"policy/{side}/*"):
                verb, entry_id = action = action_of(record)
                if verb in KIND_OF_VERB and game.find(KIND_OF_VERB[verb], entry_id) and (side, action) not in known:
                    where = "in the party" if side == PARTY else "on this side"
                    message = f"Nobody {where} can use {quote(entry_id)}, so this step is never taken."
                    yield at_member(CODE, record, (*path, verb), message, _HINTS[verb])
