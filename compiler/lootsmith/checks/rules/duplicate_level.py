"""Reports a level number that a class path lists twice."""

from collections.abc import Iterator

from ...base.codes import fatal
from ...base.findings import Finding, Note, at_value
from ...base.model import Map
from ...project.compilation import Compiled
from ...project.settings import Project
from ..rule import Rule, at_member

CODE = fatal("duplicate-level", "A class path lists one level number twice.")
RULE = Rule(CODE)


@RULE.each_entry("classPaths")
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    first: dict[int, Map] = {}
    for index, level in enumerate(entry.value.get("levels", ())):
        if "level" in level and (other := first.setdefault(level["level"], level)) is not level:
            message, hint = f"Level {level['level']} is listed twice.", "Renumber one of them, or merge the two."
            notes = [Note(at_value(other.at["level"]), "The first is here.")]
            yield at_member(CODE, level, ("levels", index, "level"), message, hint, notes)
