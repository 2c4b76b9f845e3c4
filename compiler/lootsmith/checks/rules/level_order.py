"""Reports a level that needs no more experience than the one below it."""

from collections.abc import Iterator
from itertools import pairwise

from ...base.codes import error
from ...base.findings import Finding
from ...project.compilation import Compiled
from ...project.settings import Project
from ..levels import all_levels
from ..rule import Rule, at_member

CODE = error("level-order", "A level, written or generated, needs no more experience than the one below it.")
RULE = Rule(CODE)


@RULE.each_entry("classPaths")
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    """At most one finding for a run of generated levels, charged to the written level that it starts from."""
    written = {level.get("level"): (index, level) for index, level in enumerate(entry.value.get("levels", ()))}
    source = reported = None
    for lower, higher in pairwise(all_levels(entry)):
        source = lower["level"] if lower["level"] in written else source
        low, high = lower["requiredExperience"], higher["requiredExperience"]
        if high > low or reported == source:
            continue
        reported = source
        message = f"Level {higher['level']} needs {high} experience, which is no more than level {lower['level']}."
        hint = f"Experience is a running total. Make it more than {low}."
        if higher["level"] not in written:
            message = "The generated l" + message[1:]
            hint = f"Write level {higher['level']} yourself, or raise autoFillExperienceMultiplier."
            hint = hint if low else f"Any multiple of 0 is 0. Write level {higher['level']} yourself."
        elif lower["level"] not in written:
            hint += f" Level {lower['level']} is generated, so lowering autoFillExperienceMultiplier would do too."
        index, level = written.get(higher["level"]) or written[source]
        yield at_member(CODE, level, ("levels", index, "requiredExperience"), message, hint)
