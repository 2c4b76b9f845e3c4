"""Reports an attribute whose fields contradict each other, and a pool that is given a word."""

from collections.abc import Iterator

from ...analysis.creatures import numeric_attributes
from ...base import codes
from ...base.findings import Finding
from ...base.model import Map
from ...base.wording import quote, shown
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._data.paths import is_number
from ...runtime._game.spawning import CREATURE_KINDS
from ..rule import Rule, at_member

CODE = codes.INVALID_VALUE
RULE = Rule(CODE)


@RULE.each_entry("attributes")
def check_fields(entry: Compiled, project: Project) -> Iterator[Finding]:
    if project.game is None:
        return
    value, is_health = entry.value, entry.id == project.game["health"]
    low, high, default = value.get("min"), value.get("max"), value.get("default")
    if is_number(low) and is_number(high) and low > high:
        yield at_member(CODE, value, ("min",), f"min is more than max ({high}).", "Swap the two.")
    elif is_number(default) and ((is_number(low) and default < low) or (is_number(high) and default > high)):
        yield at_member(CODE, value, ("default",), "The default is outside min and max.", "Change it, or the bounds.")
    if "default" in value and "formula" in value:
        yield at_member(CODE, value, ("default",), "This has both a default and a formula.", "Delete one of the two.")
    if is_health and is_number(low) and low > 0:
        yield at_member(CODE, value, ("min",), "Health could never reach 0, so nobody could fall.", "Delete min.")
    if is_health and is_number(value.get("regenerates")) and value["regenerates"] < 0:
        hint = "For a steady loss of health, use a damage effect that has an every."
        yield at_member(CODE, value, ("regenerates",), "Health cannot regenerate below 0 a second.", hint)


@RULE.whole_game
def check_words(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    declared, numeric = game.entries.get("attributes", {}), game.cached(numeric_attributes)
    given: list[tuple[str, Map, tuple[str, ...]]] = [
        (entry.id, entry.value, ("default",)) for entry in declared.values() if "default" in entry.value
    ]
    for kind in CREATURE_KINDS:
        for attributes in (entry.value.get("attributes", ()) for entry in game.entries.get(kind, {}).values()):
            given += [(key, attributes, ("attributes", key)) for key in attributes]
    for key, holder, path in given:
        if key in numeric and isinstance(word := holder[path[-1]], str):
            message = f"{quote(key)} has to be a number, but this is the word {shown(word)}."
            yield at_member(CODE, holder, path, message, "Write a number. A formula goes in the attribute's formula.")
