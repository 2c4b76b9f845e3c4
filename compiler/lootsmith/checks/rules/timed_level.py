"""Reports a modifier that changes `level` for a time."""

from collections.abc import Iterator

from ...analysis.modifiers import modifiers_of
from ...base.codes import warning
from ...base.findings import Finding
from ...project.compilation import Compiled
from ...project.settings import Project
from ..rule import Rule, at_member

CODE = warning(
    "timed-level",
    "A skill with a duration, or an effect, has a modifier on `level`. A class path keeps the level, so the two would "
    "disagree, in play and in a save.",
)
RULE = Rule(CODE)


@RULE.each_entry("skills", "effects")
def check(entry: Compiled, project: Project) -> Iterator[Finding]:
    for fields, path, _ in modifiers_of(entry, project):
        is_timed = entry.kind == "effects" or (path[0] == "targetEffects" and entry.value.get("duration"))
        if is_timed and fields.get("propertyKey") == "level":
            message = "This changes the level for a time, but only a class path can change a level."
            hint = "Change an attribute in its place, such as one that your formulas add to LVL."
            yield at_member(CODE, fields, (*path, "propertyKey"), message, hint)
