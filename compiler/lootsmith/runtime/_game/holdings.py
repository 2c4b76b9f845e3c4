"""Keeps the effects of worn items, feats and passive skills on a creature for as long as it has them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from .. import dice
from .._core.formulas import Scene, has_dice
from .._data.entries import Entry
from .._data.errors import LootsmithError
from .._effects import amounts
from . import landing
from .active import Active
from .definitions import definition_of

if TYPE_CHECKING:
    from .creature import Creature


def follow(creature: Creature) -> bool:
    """End and start held effects to match what the creature has, and update their formulas. True if any did either.

    Those formulas read stats without any bonus, so that no bonus can feed on itself or on one that has ended.
    """
    game, effects = creature.game, creature._effects
    wanted = dict(_held_uses(creature))
    creature._sheet.has_followers = False
    if not wanted and not effects.all:
        return False
    has_ended = effects.end_where(lambda active: active.holding and not _is_current(active, wanted.get(active.holding)))
    running = {active.holding: active for active in effects.all if active.holding}
    scene, starting = Scene(creature, creature), {}
    with creature._sheet.bare():
        for holding, use in wanted.items():
            with suppress(LootsmithError):  # One that has no answer waits until it has.
                if holding not in running:
                    amount, roll = amounts.roll(use, scene, game._formulas)
                    starting[holding] = landing.rolled(use, scene, amount, roll, is_held=True, may_save=False)
                elif _follows_stats(running[holding]):
                    _work_out_again(running[holding], scene)
    effects.recount()
    for holding, rolled in starting.items():
        landing.land(rolled, holding=holding)
    creature._sheet.has_followers = any(map(_reads_stats, effects.all))
    return has_ended or bool(starting)


def is_passive(skill: Entry) -> bool:
    """A skill that has effects or a cost, and no type, is one to use."""
    return bool(skill["type"] == "passive") if "type" in skill else not skill.keys() & {"effects", "cost"}


def is_used_daily(feat: Entry) -> bool:
    """Such a feat is an action. The effects of any other are always on."""
    return "usesPerDay" in feat


def _held_uses(creature: Creature) -> Iterator[tuple[str, Entry]]:
    content, fields = creature.game.content, creature._sheet.fields
    holders = {f"equipped/{slot}": item for slot, item in fields["equipped"].items() if item}
    feats = {key: feat for key in fields["feats"] if (feat := content.get("feats", {}).get(key))}
    replaced = {feat.get("replaces") for feat in feats.values()}
    holders |= {f"feats/{key}": feat for key, feat in feats.items() if key not in replaced and not is_used_daily(feat)}
    for key in (*fields["skills"], *creature._class_skills):
        if (skill := content.get("skills", {}).get(key)) and "effects" in skill and is_passive(skill):
            holders[f"skills/{key}"] = skill
    for name, holder in holders.items():
        yield from ((f"{name}/{index}", use) for index, use in enumerate(holder.get("effects", ())))


def _is_current(active: Active, use: Entry | None) -> bool:
    return use is not None and (active.use, active.effect) == (use, definition_of(use, active.holder.game.content))


def _reads_stats(active: Active) -> bool:
    modifiers = [change["modifier"] for change in active.changes]
    is_bound = any(each.keys() & {"minProperty", "maxProperty"} or each["operation"] == "method" for each in modifiers)
    return is_bound or bool(active.holding and _follows_stats(active))


def _follows_stats(active: Active) -> bool:
    """Whether it has formulas or conditions, and no dice. Dice are rolled once, when it is put on."""
    ends, modifiers = amounts.ends_of(active.use), active.effect.get("modifiers", ())
    texts = [each for each in (*ends, *(one["value"] for one in modifiers)) if isinstance(each, str)]
    is_random = len(set(ends)) > 1 or any(map(_has_dice, texts))
    return not (is_random or active.tick) and bool(texts or any("conditions" in one for one in modifiers))


def _has_dice(text: str) -> bool:
    try:
        return has_dice(text)
    except dice.DiceError:
        return False  # A word, for `set`.


def _work_out_again(active: Active, scene: Scene) -> None:
    ends = amounts.ends_of(active.use)
    formulas = active.holder.game._formulas
    amount = formulas.amount(ends[0], scene) if ends else None
    active.amount, active.changes = amount, landing.changes_of(active.effect, amount, scene, formulas)
