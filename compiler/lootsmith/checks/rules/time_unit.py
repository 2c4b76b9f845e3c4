"""Reports a time without a unit that looks as if it was meant in another unit than its field's."""

from collections.abc import Iterator

from ...analysis.effects import effect_uses
from ...base.codes import warning
from ...base.findings import Finding
from ...base.model import Map, Steps
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._core.durations import read_time
from ...runtime._data.paths import is_number
from ..rule import Rule, at_member
from ._records import records, shape_at

CODE = warning(
    "time-unit",
    "A time has no unit, and is under 100 in a field of milliseconds, as in `skillDelay: 8`, or is a round number "
    "such as 5000 in a field of seconds. Whole quarters of an hour pass. Writing the unit settles it.",
)
RULE = Rule(CODE)
_FEW_MILLISECONDS = 100
_MANY_SECONDS = 1000
_ROUND_MILLISECONDS = 250
_QUARTER_HOUR = 900


@RULE.each_entry("skills", "effects", "items")
def check_entry(entry: Compiled, project: Project) -> Iterator[Finding]:
    if entry.kind != "skills" and project.game is None:
        return
    for record, path in records(entry, "onUse" if entry.kind == "items" else ""):
        fields = shape_at(project.kind(entry.kind).shape, path).fields
        for key in record:
            if key in fields and (unit := fields[key].unit):
                yield from _check(record, (*path, key), unit)


@RULE.whole_game
def check_game(game: Compilation) -> Iterator[Finding]:
    if game.project.game is not None:
        yield from _check(game.project.game, ("game", "seconds"), "s")
    for use in game.cached(effect_uses):
        yield from _check(use.row, (*use.path, "duration"), "s")


def _check(record: Map, path: Steps, unit: str) -> Iterator[Finding]:
    key = str(path[-1])
    if not is_number(time := record.get(key)):
        return
    if unit == "ms" and 0 < time < _FEW_MILLISECONDS:
        message = f"{key} is in milliseconds, so this is only {time / 1000:g} seconds."
        hint = f"For {time} seconds, write {time}s. If it is right as it is, write {time}ms."
    elif unit == "s" and time >= _MANY_SECONDS and not time % _ROUND_MILLISECONDS and time % _QUARTER_HOUR:
        message = f"{key} is in seconds, so this is about {time / 60:,.0f} minutes."
        hint = f"For {time} milliseconds, write {time}ms. If it is right as it is, write {time}s."
    else:
        return
    source, _, start, _, length = record.at[key]
    if read_time(source.text[start : start + length].strip("\"'")) is None:
        yield at_member(CODE, record, path, message, hint)
