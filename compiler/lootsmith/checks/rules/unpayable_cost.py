"""Reports a skill or a spell that asks for more of an attribute than any of its owners could ever hold."""

from collections.abc import Iterator

from ...analysis.amounts import range_of, with_constants
from ...analysis.ceilings import Ceilings
from ...analysis.creatures import Owners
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
    for entry in (entry for kind in ("skills", "spells") for entry in game.entries.get(kind, {}).values()):
        for holder, path, attribute in _demands(entry):
            owners, ends = game.cached(Owners).of(entry), range_of(with_constants(holder[str(path[-1])], game.project))
            if not ends or all(each.creature.is_down for each in owners):
                continue
            if any(stats.rating(each.creature, "attributes", attribute) >= ends[0] for each in owners):
                continue
            most, best = max((game.cached(Ceilings).of(each, attribute), each.label) for each in owners)
            if most < ends[0]:
                message = f"This needs {ends[0]:g} {quote(attribute)}, but nobody who can use it ever has so much."
                hint = f"The most is {most:g}, for {quote(best)} at its best. Lower this, or give its users more."
                yield at_member(CODE, holder, path, message, hint)


def _demands(entry: Compiled) -> Iterator[tuple[Map, Steps, str]]:
    if isinstance(cost := entry.value.get("cost"), Map):
        yield from ((cost, ("cost", attribute), attribute) for attribute in cost)
    for index, condition in enumerate(entry.value.get("ownerConditions", ()) if entry.kind == "skills" else ()):
        root, _, attribute = condition.get("propertyKey", "").partition("/")
        if root == "attributes" and condition.get("conditional") in ("ge", "gt") and is_number(condition.get("value")):
            yield condition, ("ownerConditions", index, "value"), attribute
