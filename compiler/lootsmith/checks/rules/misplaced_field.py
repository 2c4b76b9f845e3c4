"""Reports a field for play that is written where play does not look for it."""

from collections.abc import Iterator, Mapping

from ...analysis.effects import effect_uses
from ...base.codes import warning
from ...base.findings import Finding, at_key, at_value, fault
from ...base.model import Map, Steps, members
from ...base.names import noun
from ...base.suggest import Speller
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ..rule import Rule

CODE = warning(
    "misplaced-field",
    "With `[game]`: a field stands where play ignores it, as a `duration` does on an effect's own entry, or a "
    "resistance names what looks like a misspelt damage type.",
)
RULE = Rule(CODE)
_WHERE_USED = "Move it to where the effect is used: the weapon, item, spell or skill."
_USE_A_SKILL = "A spell has no timing. Write this as a skill, which can have the same effects and cost."
_HINTS: Mapping[str, Mapping[str, str]] = {
    "effects": dict.fromkeys(("duration", "dice", "minValue", "maxValue", "savingThrows", "percent"), _WHERE_USED),
    "skills": {"cooldown": "A skill's cooldown is called skillDelay."},
    "spells": dict.fromkeys(("cooldown", "skillDelay", "castTime"), _USE_A_SKILL),
    "items": {"cooldown": "Move it inside onUse."},
    "feats": {"attributes": "Write effects: [{attribute: ..., value: ...}] in its place."},
}
_IN_A_USE = {
    **dict.fromkeys(("every", "stacking", "maxStacks", "blocks", "removes"), "Move it to the effect's own entry."),
    "chance": "An effect's chance is called percent.",
}


@RULE.each_entry(*_HINTS)
def check_entry(entry: Compiled, project: Project) -> Iterator[Finding]:
    if project.game is None:
        return
    value, own = entry.value, project.kind(entry.kind).shape.fields
    hints = {key: hint for key, hint in _HINTS[entry.kind].items() if key not in own}
    if entry.kind == "skills" and "effects" in value and "targetEffects" not in value:
        hints["duration"] = "It is only for targetEffects. Give each effect its own duration."
    yield from _ignored(value, hints, (), f"on the {noun(entry.kind)} itself")


@RULE.whole_game
def check_uses(game: Compilation) -> Iterator[Finding]:
    for use in game.cached(effect_uses):
        yield from _ignored(use.row, _IN_A_USE, use.path, "where an effect is used")


@RULE.whole_game
def check_resistances(game: Compilation) -> Iterator[Finding]:
    """A type may be only a label in some roll, so one that no effect has is reported only if it is near one."""
    if game.project.game is None or game.entries.get("damageTypes"):
        return
    effects = game.entries.get("effects", {}).values()
    dealt = {effect.value["damageType"].lower() for effect in effects if "damageType" in effect.value}
    speller = Speller(dealt)
    for entry in game.entries.get("attributes", {}).values():
        for index, name, spot in members(entry.value["resists"]) if "resists" in entry.value else ():
            if name.lower() not in dealt and (near := speller.nearest(name.lower(), surely=True)):
                message, hint = f"No effect deals {quote(name)} damage.", f"Did you mean {quote(near)}?"
                yield fault(CODE, at_value(spot), message, hint, path=("resists", index))


def _ignored(record: Map, hints: Mapping[str, str], path: Steps, where: str) -> Iterator[Finding]:
    for key in record.keys() & hints.keys():
        yield fault(CODE, at_key(record.at[key]), f"{key} does nothing {where}.", hints[key], path=(*path, key))
