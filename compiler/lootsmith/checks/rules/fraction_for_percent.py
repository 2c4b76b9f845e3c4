"""Reports a scenario's percent that is probably meant as a fraction."""

from collections.abc import Iterator

from ...analysis.fights.scenario import KIND
from ...base.codes import warning
from ...base.findings import Finding
from ...project.compilation import Compiled
from ...project.settings import Project
from ..rule import Rule, at_member
from ._records import records

CODE = warning(
    "fraction-for-percent",
    "With `[game]`: a scenario's range for wins or health is in percent, and has a bound between 0 and 1.",
)
RULE = Rule(CODE)
_IN_PERCENT = (
    *("expect/wins", "expect/health"),
    *(f"policy/{side}/*/when/{whose}health" for side in ("party", "against") for whose in ("", "target/")),
)


@RULE.each_entry(KIND)
def check(entry: Compiled, project: Project) -> Iterator[Finding]:
    for pattern in _IN_PERCENT if project.kind(KIND).is_for_designers else ():
        for bounds, path in records(entry, pattern):
            for end, value in bounds.items():
                if end in ("min", "max") and 0 < value < 1:
                    message = f"This is in percent, so {value:g} is less than one in a hundred."
                    yield at_member(
                        CODE, bounds, (*path, end), message, f"For {100 * value:g}%, write {100 * value:g}."
                    )
