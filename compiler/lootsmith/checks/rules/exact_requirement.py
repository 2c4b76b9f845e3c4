"""Reports a requirement for exactly one number, where at least that number was probably meant."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...base.model import Map
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime._data.paths import is_number
from ..rule import Rule

CODE = warning(
    "exact-requirement",
    "A required level, attribute or skill is a bare number, which means exactly that number and no more. Write "
    "`{min: 4}`, or `[4]` for exactly 4. An attribute of 0 or 1 is taken to be a flag, and is not reported.",
)
RULE = Rule(CODE)
_FLAGS_UP_TO = {"attributes": 1, "skills": 0}


@RULE.each_entry()
def check(entry: Compiled, _project: Project) -> Iterator[Finding]:
    for path, needs in entry.requirements:
        found = [(needs, path, "level", 0)] if "level" in needs else []
        for group, flag in _FLAGS_UP_TO.items():
            if isinstance(inner := needs.get(group), Map):
                found += [(inner, (*path, group), key, flag) for key in inner]
        for holder, above, key, flag in found:
            if is_number(value := holder[key]) and value > flag:
                message = f"This asks for {key} to be exactly {value}, so anyone with more is refused."
                hint = f"For {value} or more, write {{min: {value}}}. If only {value} will do, write [{value}]."
                place = at_value(holder.at[key])
                yield fault(CODE, place, message, hint, path=(*above, key), follows=place)
