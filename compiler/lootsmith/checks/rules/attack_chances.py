"""Reports attacks whose chances add up to more than 100 percent."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime._effects.attacks import pick_of
from ..rule import Rule

CODE = warning(
    "attack-chances",
    "The `onAttack` effects under 100 percent add up to more than 100. One of them is chosen, so each happens less "
    "often than it says.",
)
RULE = Rule(CODE)


@RULE.each_entry("items")
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    if "onAttack" in entry.value and round(total := pick_of(entry.value["onAttack"]).total, 6) > 100:
        message = f"The chances of these attacks add up to {total:g}%, but only one of them can happen."
        hint = "Lower them to 100 in all. An effect that happens on every hit has a percent of 100."
        yield fault(CODE, at_key(entry.value.at["onAttack"]), message, hint, path=("onAttack",))
