"""Reports a class path whose generated levels would be past a limit."""

from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime._core import levels
from ..levels import has_valid_levels
from ..rule import Rule, at_member

CODE = codes.LIMIT
RULE = Rule(CODE)


@RULE.each_entry("classPaths")
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    try:
        if has_valid_levels(entry):
            levels.generated(entry.value)
    except levels.LevelError as problem:
        hint = "Write more of the levels yourself, or lower autoFillExperienceMultiplier."
        yield at_member(CODE, entry.value, ("autoFillRanges",), str(problem), hint)
