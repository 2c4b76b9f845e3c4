"""Reports requirements that no character could meet."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...analysis.graphs import is_circle, ordered_groups
from ...base.codes import error
from ...base.findings import Finding, Note, at_value, fault
from ...base.model import Map, Seq, Spot, Steps, members
from ...base.wording import listing, quote, shown
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._core.levels import starting_class
from ...runtime._data.paths import is_number
from ...runtime._game.spawning import CREATURE_KINDS
from ...runtime.requirements import is_test, met
from ..rule import Rule

CODE = error(
    "impossible-requirement",
    "No value is within the bounds or among the choices, the level is above the top of the class paths, an attribute "
    "is past its own bounds, or a feat needs itself. Often a child sets `max` below the `min` that it inherits. "
    "Without `[game]`, a level above every class path is a warning.",
)
RULE = Rule(CODE)


class _Need(NamedTuple):
    test: str  # min, max or is.
    value: Any
    spot: Spot
    path: Steps

    def __str__(self) -> str:
        if self.test != "is":
            return f"at {'least' if self.test == 'min' else 'most'} {shown(self.value)}"
        return listing(map(shown, self.choices)) if self.choices else "one of an empty list"

    @property
    def choices(self) -> list[Any]:
        return self.value if isinstance(self.value, Seq) else [self.value]

    def allows(self, value: Any) -> bool:
        return met({"it": value}, {"it": self.value if self.test == "is" else {self.test: self.value}})


@RULE.each_entry()
def check_bounds(entry: Compiled, _project: Project) -> Iterator[Finding]:
    """Ask the runtime whether any bound or choice written for a property passes all of its requirements."""
    for path, requirements in entry.requirements:
        yield from _contradictions(requirements, path)


def _contradictions(requirements: Map, path: Steps) -> Iterator[Finding]:
    by_property: dict[str, list[_Need]] = {}
    _gather(requirements, "", path, by_property)
    for name, needs in by_property.items():
        if len(needs) == 1 and needs[0].value != []:
            continue
        if not any(all(need.allows(value) for need in needs) for each in needs for value in each.choices):
            message = f"Nobody can meet this: {quote(name.rpartition('.')[2])} must be {' and '.join(map(str, needs))}."
            hint = "Correct one of them. To drop what a parent asks for, write {$replace: ...} around the new value."
            notes = [Note(at_value(need.spot), f"This asks for {need}.") for need in needs[:-1]]
            hint = hint if notes else "List what will do, or delete the requirement."
            yield fault(CODE, at_value(needs[-1].spot), message, hint, path=needs[-1].path, notes=notes)


def _gather(needs: Map, above: str, path: Steps, found: dict[str, list[_Need]]) -> None:
    for key, need in needs.items():
        if type(need) is Map:
            _gather(need, f"{above}.{key}", (*path, key), found)
        elif not (above and is_test(key, need)):
            found.setdefault(f"{above}.{key}", []).append(_Need("is", need, needs.at[key], (*path, key)))
        elif key != "has" and need is not None:
            found.setdefault(above, []).append(_Need(key, need, needs.at[key], (*path, key)))


@RULE.whole_game
def check_levels(game: Compilation) -> Iterator[Finding]:
    """A level above the top of every class path that the requirement allows."""
    tops = _top_levels(game)
    for entry in game.finished() if tops else ():
        needs = entry.value.get("requirements")
        if not isinstance(needs, Map) or "level" not in needs or "class" not in needs:
            continue
        classes = needs["class"] if isinstance(needs["class"], Seq) else [needs["class"]]
        lowest = _lowest(needs["level"])
        if not classes or lowest is None or not all(str(each) in tops for each in classes):
            continue
        if lowest > tops[best := max(map(str, classes), key=tops.__getitem__)]:
            message = f"Nobody can meet this: it needs level {lowest}, and {quote(best)} ends at level {tops[best]}."
            notes = [Note(at_value(needs.at["class"]), "This says which classes will do.")]
            place, hint = at_value(needs.at["level"]), "Lower the level, or add levels to the class path."
            severity = "warning" if isinstance(needs["level"], Seq) and not game.project.game else None
            yield fault(CODE, place, message, hint, path=("requirements", "level"), notes=notes, severity=severity)


@RULE.whole_game
def check_levels_of_any_class(game: Compilation) -> Iterator[Finding]:
    """A level that no class path reaches and no creature starts at."""
    tops = _top_levels(game)
    if not tops or len(tops) < len(game.entries["classPaths"]) or not game.is_whole:
        return
    starts = [starting_class(each.value) for kind in CREATURE_KINDS for each in game.entries.get(kind, {}).values()]
    if game.project.game is None and any(name is not None and name not in tops for name, _ in starts):
        return  # The game's own code levels that class.
    top = max(tops.values())
    highest = max([top, *(level for _, level in starts)])
    for entry in game.finished():
        for path, needs in entry.requirements:
            if "class" not in needs and (lowest := _lowest(needs.get("level"))) is not None and lowest > highest:
                message = f"Nobody can meet this: it needs level {lowest}, and no class path goes above level {top}."
                place, hint = at_value(needs.at["level"]), "Lower the level, or add levels to a class path."
                severity = None if game.project.game else "warning"
                yield fault(CODE, place, message, hint, path=(*path, "level"), severity=severity)


@RULE.whole_game
def check_attributes(game: Compilation) -> Iterator[Finding]:
    """More of an attribute than its `max` allows."""
    declared = game.entries.get("attributes", {}) if game.project.game else {}
    caps = {key: each.value for key, each in declared.items() if is_number(each.value.get("max"))}
    for entry in game.finished() if caps else ():
        for path, needs in entry.requirements:
            wanted = needs.get("attributes")
            for key, need, spot in members(wanted) if isinstance(wanted, Map) else ():
                cap = caps.get(str(key))
                if cap and (lowest := _lowest(need)) is not None and lowest > cap["max"]:
                    message = f"Nobody can meet this: it needs {key} {lowest}, which never goes above {cap['max']}."
                    hint, notes = "Ask for less, or raise its max.", [Note(at_value(cap.at["max"]), "This is its max.")]
                    yield fault(CODE, at_value(spot), message, hint, path=(*path, "attributes", key), notes=notes)


def _top_levels(game: Compilation) -> dict[str, int]:
    return {
        path.id: max(level.get("level", 0) for level in path.value["levels"])
        for path in game.entries.get("classPaths", {}).values()
        if path.value.get("levels") and not path.had_invalid("levels")
    }


def _lowest(need: Any) -> float | None:
    """The least number that meets a requirement, if there is such a bound."""
    choices = [need.get("min")] if isinstance(need, Map) else need if isinstance(need, Seq) else [need]
    numbers = [each for each in choices if is_number(each)]
    return min(numbers) if numbers and len(numbers) == len(choices) else None


@RULE.whole_game
def check_feats(game: Compilation) -> Iterator[Finding]:
    """Feats that can be taken only by someone who has them already."""
    feats = game.entries.get("feats", {})
    links = {feat.id: needed for feat in feats.values() if (needed := _feats_needed(feat))}
    for first, *others in (sorted(group) for group in ordered_groups(links) if is_circle(group, links)):
        spots = {feat: feats[feat].value["requirements"].at["feats"] for feat in (first, *others)}
        message = f"Nobody can take {quote(first)}: it needs {'a feat that needs it' if others else 'itself'}."
        notes = [Note(at_value(spots[other]), f"{quote(other)} is in the circle.") for other in others]
        hint, path = "Take one feat out of the requirements.", ("requirements", "feats")
        yield fault(CODE, at_value(spots[first]), message, hint, path=path, notes=notes)


def _feats_needed(feat: Compiled) -> list[str]:
    return list(feat.value.get("requirements", {}).get("feats", {}).get("has", ()))
