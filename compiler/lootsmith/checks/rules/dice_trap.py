"""Reports dice that are valid but seldom what their author meant."""

from collections.abc import Iterator

from ...analysis.amounts import range_of, with_constants
from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...project.compilation import Compiled, Formula
from ...project.settings import Project
from ...runtime import dice
from ..rule import Rule, at_member

CODE = warning(
    "dice-trap",
    "`4d6-L` keeps only the lowest die, where `4d6d1` drops it; `r1` never rerolls; `LVL/2*3` rounds down before "
    "it multiplies; and damage that can roll below 0 heals.",
)
RULE = Rule(CODE)


@RULE.each_formula
def check_notation(formula: Formula, _project: Project) -> Iterator[Finding]:
    for message, hint in dice.traps(formula.text, "exact" in formula.traits):
        yield fault(CODE, at_value(formula.spot), message, hint, path=formula.path)


@RULE.each_entry("skills")
def check_damage(entry: Compiled, project: Project) -> Iterator[Finding]:
    if (damage := range_of(with_constants(entry.value.get("hitDamage"), project))) and damage[0] < 0 < damage[1]:
        message = "This can come to less than 0, which heals the target."
        yield at_member(
            CODE, entry.value, ("hitDamage",), message, "Subtract less, so that the lowest roll is 0 or more."
        )
