"""Reports a scenario that raises a creature's maximum, and leaves its pool as the creature's entry has it."""

from collections.abc import Iterator

from ...analysis.fights.patched import spawned_and_patched
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ..rule import Rule

CODE = warning(
    "unfilled-pool",
    "With `[game]`: a scenario raises a creature's maximum, such as `maxhp`, while the creature's own entry sets the "
    "pool, so it starts the fight with less than that maximum.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    declared = game.entries.get("attributes", {})
    maximums = {pool: most for pool, each in declared.items() if isinstance(most := each.value.get("max"), str)}
    for entry, creature, path, _ in (each for each in game.cached(spawned_and_patched) if each.path):
        written = entry.value.get("attributes", {})
        for pool, most in maximums.items():
            if most in written and pool not in written and creature.stat(pool) < creature.stat(most):
                message = (
                    f"This starts with {creature.stat(pool):g} of {creature.stat(most):g} {quote(pool)}, "
                    f"because the creature's own entry sets {quote(pool)}."
                )
                hint = f"Set {pool} here too, or take it out of the creature's entry so that it starts full."
                yield fault(CODE, at_key(written.at[most]), message, hint, path=(*path, "attributes", most))
