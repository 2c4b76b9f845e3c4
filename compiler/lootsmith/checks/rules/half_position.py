"""Reports a skill that names only one of a position's two properties."""

from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding, at_key, fault
from ...project.compilation import Compiled
from ...project.settings import Project
from ..rule import Rule

CODE = codes.MISSING_FIELD
RULE = Rule(CODE)


@RULE.each_entry("skills")
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    skill = entry.value
    for x, y in (("rangePropertyX", "rangePropertyY"), ("rangePropertyY", "rangePropertyX")):
        if x in skill and y not in skill:
            message = f"A position needs {y} as well as {x}."
            yield fault(CODE, at_key(skill.at[x]), message, f"Add {y}, or remove {x}.", path=(y,))
