"""Reports a skill or a spell that asks for more of an attribute than any of its owners could ever hold."""

import math
from collections.abc import Callable, Iterator
from functools import cache

from ...analysis.amounts import range_of, with_constants
from ...analysis.ceilings import Ceilings
from ...analysis.creatures import PLAY_FAILURES, Group, Owners, Spawned
from ...base.codes import warning
from ...base.findings import Finding
from ...base.model import Map, Steps
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from ...runtime._core import stats
from ...runtime._data.paths import is_number
from ..rule import Rule, at_member

CODE = warning(
    "unpayable-cost",
    "With `[game]`: a `cost`, or a minimum in `ownerConditions`, is more than any owner could hold at its top level, "
    "with the best equipment and every bonus in the game.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return

    @cache
    def is_down(group: Group) -> bool:
        return all(each.is_in_play and each.creature.is_down for each in group.members.values())

    @cache
    def at_start(group: Group, attribute: str) -> tuple[float, str]:
        return _most(group, lambda each: stats.rating(each.creature, "attributes", attribute))

    @cache
    def at_best(group: Group, attribute: str) -> tuple[float, str]:
        return _most(group, lambda each: game.cached(Ceilings).of(each, attribute))

    for entry in (entry for kind in ("skills", "spells") for entry in game.entries.get(kind, {}).values()):
        for holder, path, attribute in _demands(entry):
            owners, ends = game.cached(Owners).of(entry), range_of(with_constants(holder[str(path[-1])], game.project))
            if not ends or all(map(is_down, owners)) or any(at_start(each, attribute)[0] >= ends[0] for each in owners):
                continue
            most, best = max(at_best(each, attribute) for each in owners)
            if most < ends[0]:
                message = f"This needs {ends[0]:g} {quote(attribute)}, but nobody who can use it ever has so much."
                hint = f"The most is {most:g}, for {quote(best)} at its best. Lower this, or give its users more."
                yield at_member(CODE, holder, path, message, hint)


def _most(group: Group, amount: Callable[[Spawned], float]) -> tuple[float, str]:
    """The highest amount, and who has it. Endless where a fault that has its own finding keeps it from being known."""
    try:
        amounts = ((amount(each) if each.is_in_play else math.inf, each.label) for each in group.members.values())
        return max(amounts, default=(-math.inf, ""))
    except PLAY_FAILURES:
        return math.inf, ""


def _demands(entry: Compiled) -> Iterator[tuple[Map, Steps, str]]:
    if isinstance(cost := entry.value.get("cost"), Map):
        yield from ((cost, ("cost", attribute), attribute) for attribute in cost)
    for index, condition in enumerate(entry.value.get("ownerConditions", ()) if entry.kind == "skills" else ()):
        root, _, attribute = condition.get("propertyKey", "").partition("/")
        if root == "attributes" and condition.get("conditional") in ("ge", "gt") and is_number(condition.get("value")):
            yield condition, ("ownerConditions", index, "value"), attribute
