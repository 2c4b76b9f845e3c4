"""Reports a number so large that play would lose count of it, or overflow."""

from collections.abc import Iterator

from ...analysis.amounts import LARGEST
from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...base.model import Map, Seq, Steps, members
from ...project.compilation import Compiled
from ...project.settings import Project
from ...runtime._data.paths import is_number
from ...schema.shape import Shape
from ..rule import Rule

CODE = warning("huge-number", "A built-in field has a number beyond 10^15, near where adding 1 no longer changes it.")
RULE = Rule(CODE)
_ALWAYS = ("attributes", "skills", "classPaths", "characters", "monsters", "effects", "shops")
_WITH_GAME = ("items", "spells", "feats", "treasures", "encounters")


@RULE.each_entry(*_ALWAYS, *_WITH_GAME)
def check(entry: Compiled, project: Project) -> Iterator[Finding]:
    if entry.kind in _ALWAYS or project.game is not None:
        yield from _within(entry.value, project.kind(entry.kind).shape, ())


def _within(holder: Map | Seq, shape: Shape, path: Steps) -> Iterator[Finding]:
    for key, value, spot in members(holder):
        if not path and key not in shape.fields:
            continue  # A game's own field, such as a long serial number.
        if isinstance(value, Map | Seq):
            yield from _within(value, shape, (*path, key))
        elif is_number(value) and abs(value) > LARGEST:
            message = "This number is too large to calculate with."
            hint = "Keep it to 15 digits. For something unbeatable, 999999 does as well."
            yield fault(CODE, at_value(spot), message, hint, path=(*path, key))
