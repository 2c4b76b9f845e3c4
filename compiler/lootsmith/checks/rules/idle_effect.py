"""Reports an effect, or a use of one, that lacks what it needs in order to do anything."""

from collections.abc import Iterator

from ...analysis.effects import EffectUse, effect_uses
from ...base.codes import warning
from ...base.findings import Finding, at_key, at_value, fault
from ...base.wording import listing, quote, shown
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._effects.amounts import ends_of
from ...runtime._game.definitions import Type, stat_of, ticks, type_of
from ..rule import Rule
from ._wearing import needs_unworn_item

CODE = warning(
    "idle-effect",
    "With `[game]`: an effect has a field that its type ignores, a bonus names nothing to raise, or an effect is used "
    "without the amount or the duration that it needs.",
)
RULE = Rule(CODE)
_FOR_TYPES = {
    "damage": (Type.DAMAGE,),
    "damageType": (Type.DAMAGE, Type.CUSTOM),
    "every": (Type.DAMAGE, Type.HEALING),
    "attribute": (Type.DAMAGE, Type.HEALING, Type.BONUS, Type.CUSTOM),
    "skill": (Type.DAMAGE, Type.HEALING, Type.BONUS, Type.CUSTOM),
}


@RULE.each_entry("effects")
def check_definition(entry: Compiled, project: Project) -> Iterator[Finding]:
    effect = entry.value
    if project.game is None or entry.rejected or entry.is_broken:
        return
    for field, types in _FOR_TYPES.items():
        if field in effect and effect.get("type") not in types:
            message = f"{field} does nothing in an effect {'of this' if 'type' in effect else 'with no'} type."
            hint = f"Set type to {listing(kind for kind in types if kind != Type.CUSTOM)}, or delete {field}."
            yield fault(CODE, at_key(effect.at[field]), message, hint, path=(field,))
            return
    if "maxStacks" in effect and effect.get("stacking") != "stack":
        message, hint = "maxStacks does nothing unless the effect stacks.", "Add stacking: stack, or delete maxStacks."
        yield fault(CODE, at_key(effect.at["maxStacks"]), message, hint, path=("maxStacks",))
    if type_of(effect) == Type.BONUS and not (stat_of(effect) or effect.get("modifiers")):
        message, hint = "This bonus does not say what it raises.", "Add an attribute, a skill or modifiers."
        yield fault(CODE, at_value(effect.at["type"]), message, hint, path=("attribute",))


@RULE.whole_game
def check_uses(game: Compilation) -> Iterator[Finding]:
    for use in game.cached(effect_uses):
        if not use.holder.rejected and (problem := _problem(use)) and not needs_unworn_item(game, use):
            yield fault(CODE, at_value(use.row.at["id" if "id" in use.row else "attribute"]), *problem, path=use.path)


def _problem(use: EffectUse) -> tuple[str, str] | None:
    _, _, row, effect, is_held = use
    name, kind = quote(row.get("id") or row["attribute"]), type_of(effect)
    changes_health = kind in (Type.DAMAGE, Type.HEALING)
    if changes_health and is_held and not (ticks(row, effect, True) or effect.get("modifiers") or "blocks" in effect):
        return (
            f"{name} happens at once, so holding it does nothing.",
            "Give the effect an every, or use it from an action.",
        )
    if changes_health and "every" in effect and not ticks(row, effect, is_held) and row.get("target") != "weapon":
        return (
            f"{name} ticks, but has no duration here, so it happens once.",
            "Add a duration, such as 6s or permanent.",
        )
    needs_amount = (changes_health and not effect.keys() & {"damage", "revives"}) or (
        kind == Type.BONUS and stat_of(effect)
    )
    if needs_amount and not ends_of(row):
        hint = f"value is for a plain number. Write dice: {shown(row['value'])}." if "value" in row else ""
        return f"{name} has no amount here.", hint or "Add value, dice, or minValue and maxValue."
    return None
