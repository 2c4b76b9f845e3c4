"""Reports a level's modifier that losing the level could not undo."""

from collections.abc import Iterator

from ...analysis.amounts import range_of, with_constants
from ...analysis.modifiers import modifiers_of
from ...base.codes import error
from ...base.findings import Finding
from ...project.compilation import Compiled
from ...project.settings import Project
from ..rule import Rule, at_member

CODE = error(
    "irreversible-modifier",
    "A level's modifier leaves its property at 0 whatever was there, so losing the level could not undo it.",
)
RULE = Rule(CODE)
_ZEROING = {"mul": 0, "inc_p": -100, "dec_p": 100}  # The value at which each leaves 0, whatever was there.


@RULE.each_entry("classPaths")
def check(entry: Compiled, project: Project) -> Iterator[Finding]:
    for fields, path, level_range in modifiers_of(entry, project):
        zeroing = _ZEROING.get(fields.get("operation", ""))
        value = range_of(with_constants(fields.get("value"), project), level_range)
        if zeroing is not None and value and value[0] <= zeroing <= value[1]:
            verb = "leaves" if value[0] == value[1] else "can leave"
            message = f"This {verb} the property at 0, which losing the level could not undo."
            hint = f"Use a value that is never {zeroing}, or set with the value 0, which remembers what was there."
            yield at_member(CODE, fields, (*path, "value"), message, hint)
