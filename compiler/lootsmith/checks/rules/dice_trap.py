"""Reports dice that are valid but seldom what their author meant."""

from collections.abc import Iterator

from ...analysis.amounts import range_of
from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime import dice
from ..formulas import parsed_formulas
from ..rule import Rule, at_member

CODE = warning(
    "dice-trap",
    "`4d6-L` keeps only the lowest die, where `4d6d1` drops it; `r1` never rerolls; and damage that can roll below "
    "0 heals.",
)
RULE = Rule(CODE)


@RULE.each_entry(abstract_too=True)
def check_notation(entry: Compiled, _project: Project) -> Iterator[Finding]:
    for (path, text, spot), _ in parsed_formulas(entry):
        for message, hint in dice.traps(text):
            yield fault(CODE, at_value(spot), message, hint, path=path)


@RULE.each_entry("skills")
def check_damage(entry: Compiled, _project: Project) -> Iterator[Finding]:
    if (damage := range_of(entry.value.get("hitDamage"))) and damage[0] < 0 < damage[1]:
        message = "This can come to less than 0, which heals the target."
        yield at_member(
            CODE, entry.value, ("hitDamage",), message, "Subtract less, so that the lowest roll is 0 or more."
        )
