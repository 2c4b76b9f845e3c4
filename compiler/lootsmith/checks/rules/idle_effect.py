"""Reports an effect, or a use of one, that lacks what it needs in order to do anything."""

from collections.abc import Iterator

from ...analysis.effects import EffectUse, effect_uses
from ...base.codes import warning
from ...base.findings import Finding, at_key, at_value, fault
from ...base.wording import listing, quote, shown
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime import dice
from ...runtime._core.formulas import AMOUNT
from ...runtime._data.paths import is_number
from ...runtime._effects.amounts import ends_of
from ...runtime._game.definitions import Type, stat_of, ticks, type_of
from ..rule import Rule
from ._wearing import needs_unworn_item

CODE = warning(
    "idle-effect",
    "With `[game]`: an effect has a field that its type ignores, a bonus names nothing to raise, or an effect is used "
    "without the amount or the duration that it needs, or with a `percent` between 0 and 1. Or the `damage` of "
    "`[game.attack]` leaves out `AMOUNT`, though weapons have damage of their own.",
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


@RULE.whole_game
def check_fractions(game: Compilation) -> Iterator[Finding]:
    """Only for effects: under 1 percent is usual for a rare drop."""
    for use in game.cached(effect_uses):
        if not use.is_held and is_number(percent := use.row.get("percent")) and 0 < percent < 1:
            message = f"percent is out of 100, so this happens only about once in {100 / percent:,.0f} times."
            hint = f"For {percent * 100:g}%, write {percent * 100:g}. If it is meant to be so rare, waive this."
            yield fault(CODE, at_value(use.row.at["percent"]), message, hint, path=(*use.path, "percent"))


@RULE.whole_game
def check_attack_damage(game: Compilation) -> Iterator[Finding]:
    attack = game.project.game and game.project.game.get("attack")
    if not attack or "damage" not in attack:
        return
    try:
        if AMOUNT in dice.parse(str(attack["damage"]), True).variables:
            return
    except dice.DiceError:
        return  # That has its own finding.
    rows = [
        row
        for _, path, row, effect, _ in game.cached(effect_uses)
        if path[0] == "onAttack"
        and type_of(effect) == Type.DAMAGE
        and "damage" not in effect
        and not ticks(row, effect)
    ]
    # One plain value on every weapon only fills the field, in a game whose damage comes from stats alone.
    if any("dice" in row for row in rows) or len({str(ends) for row in rows if (ends := ends_of(row))}) > 1:
        message = f"This formula has no {AMOUNT}, so the damage written on each weapon does nothing."
        hint = f'{AMOUNT} stands for what the weapon rolls. Use it, as in "{AMOUNT} + LVL".'
        yield fault(CODE, at_value(attack.at["damage"]), message, hint, path=("game", "attack", "damage"))


def _problem(use: EffectUse) -> tuple[str, str] | None:
    holder, _, row, effect, is_held = use
    name, kind = quote(row.get("id") or row["attribute"]), type_of(effect)
    changes_health = kind in (Type.DAMAGE, Type.HEALING)
    if changes_health and is_held and not (ticks(row, effect, True) or effect.get("modifiers") or "blocks" in effect):
        hint = "Give the effect an every, or use it from an action."
        if holder.kind == "items" and kind == Type.DAMAGE:
            hint = "Move a weapon's damage to onAttack. To hurt the wearer, give the effect an every."
        return f"{name} happens at once, so holding it does nothing.", hint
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
