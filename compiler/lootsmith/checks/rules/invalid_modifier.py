"""Reports modifiers and conditions that the schemas allow but the runtime could not apply."""

from collections.abc import Iterator

from ...analysis.modifiers import KINDS, conditions_of, modifiers_of
from ...base import codes
from ...base.findings import Finding
from ...base.wording import shown
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime._core.operations import ARITHMETIC
from ..rule import Rule, at_member

CODE = codes.INVALID_VALUE
RULE = Rule(CODE)


@RULE.each_entry(*KINDS)
def check_modifiers(entry: Compiled, project: Project) -> Iterator[Finding]:
    for fields, path, _ in modifiers_of(entry, project):
        if "minValue" in fields and fields["minValue"] > fields.get("maxValue", fields["minValue"]):
            message = f"minValue is more than maxValue ({fields['maxValue']})."
            yield at_member(CODE, fields, (*path, "minValue"), message, "Swap the two.")
        operation, value = fields.get("operation"), fields.get("value")
        if operation == "method" and not isinstance(value, str | None):
            message = f"With method, the value is the name of one of the game's functions, not {shown(value)}."
            hint = "Ask a programmer for the name, or use another operation."
            yield at_member(CODE, fields, (*path, "value"), message, hint)
        elif operation in ARITHMETIC and isinstance(value, bool):
            message = f"{operation} needs a number, a dice roll or a formula, not {shown(value)}."
            yield at_member(CODE, fields, (*path, "value"), message, "To make a property true or false, use set.")


@RULE.each_entry(*KINDS)
def check_conditions(entry: Compiled, project: Project) -> Iterator[Finding]:
    for condition, path in conditions_of(entry, project):
        if isinstance(condition.get("value"), bool) and condition.get("conditional", "eq") not in ("eq", "ne"):
            message = f"Nothing is more or less than {shown(condition['value'])}, so this never holds."
            yield at_member(CODE, condition, (*path, "value"), message, "Compare with a number, or use eq or ne.")
