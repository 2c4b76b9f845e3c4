"""Reports a label or a skill that is given at a level which the class path lacks."""

from collections.abc import Iterator

from ...base.codes import error
from ...base.findings import Finding, at_key, fault
from ...project.compilation import Compiled
from ...project.settings import Project
from ..levels import all_levels
from ..rule import Rule

CODE = error("unknown-level", "`labelsByLevel` or `skillsByLevel` names a level that the class path does not have.")
RULE = Rule(CODE)


@RULE.each_entry("classPaths")
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    known = {str(level["level"]) for level in all_levels(entry)}
    for table in ("labelsByLevel", "skillsByLevel") if known else ():
        for number in (number for number in entry.value.get(table, ()) if number not in known):
            message, hint = (
                f"This class path has no level {number}.",
                "Add that level to levels, or use one that is there.",
            )
            yield fault(CODE, at_key(entry.value[table].at[number]), message, hint, path=(table, number))
