"""Decides what using an item or casting a spell does: who is reached, what happens, and who saves against it."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from .._core.formulas import Formulas, Scene
from .._data.entries import Entry
from .._data.phrases import mention, say
from .._items.slots import weapon_slot
from .._items.stacks import worn
from ..chance import happens, percent_of
from ..dice import Roll
from ..effects import NoTargetError, Outcome, Rules
from . import amounts

Aimed: TypeAlias = list[tuple[Entry, list[Any]]]  # Each effect that reaches anyone, with its targets.


def resolve(
    effects: Sequence[Entry], user: Any, allies: Sequence[Any], enemies: Sequence[Any], formulas: Formulas, rules: Rules
) -> list[Outcome]:
    """An outcome for each effect that happens and each of its targets. Nothing is changed yet."""
    outcomes = []
    for effect, targets in aim(effects, user, allies, enemies, rules):
        if happens(percent_of(effect), formulas.rng):
            weapon = weapon_slot(worn(user)) if effect.get("target") == "weapon" else None
            for target, amount, roll in rolled_amounts(effect, user, targets, formulas):
                save = thrown_save(effect, Scene(user, target), formulas, rules)
                if save and amount is not None:
                    amount = 0 if save == "negate" else halved(amount)
                outcomes.append(Outcome(effect, amount, roll, user, target, weapon, bool(save), save == "negate"))
    return outcomes


def aim(effects: Sequence[Entry], user: Any, allies: Sequence[Any], enemies: Sequence[Any], rules: Rules) -> Aimed:
    """Raises if there are effects and none reaches anyone."""
    aimed = [(effect, targets) for effect in effects if (targets := targets_of(effect, user, allies, enemies, rules))]
    if effects and not aimed:
        raise NoTargetError(_why_no_target(effects[0]))
    return aimed


def targets_of(effect: Entry, user: Any, allies: Sequence[Any], enemies: Sequence[Any], rules: Rules) -> list[Any]:
    how_many, group = effect.get("target", "single"), effect.get("group", "any")
    if how_many == "weapon":
        return [user] if weapon_slot(worn(user)) else []
    if effect.get("range") == "self":
        return [user]
    named = [*(enemies if group != "allies" else ()), *(allies if group != "enemies" else ())]
    if (group == "allies" and how_many == "all") or (group != "enemies" and not named):
        named.append(user)
    reach = rules.reach.get(effect.get("range", ""))
    found = named if reach is None else [one for one in named if rules.distance(user, one) <= reach]
    return found[:1] if how_many == "single" else list({id(one): one for one in found}.values())


def rolled_amounts(
    effect: Entry, user: Any, targets: Sequence[Any], formulas: Formulas
) -> list[tuple[Any, float | None, Roll | None]]:
    """Each target with its amount and roll. They share one roll, unless the amount depends on the target."""
    if len(targets) > 1 and not amounts.reads_target(effect):
        shared = amounts.roll(effect, Scene(user), formulas)
        return [(target, *shared) for target in targets]
    return [(target, *amounts.roll(effect, Scene(user, target), formulas)) for target in targets]


def saving_throw(effect: Entry) -> Entry | None:
    """The throw that a target makes against an effect, if it makes one."""
    save: Entry = effect.get("savingThrows") or {}
    return save if "value" in save and save.get("allowed", True) and effect.get("target") != "weapon" else None


def thrown_save(effect: Entry, scene: Scene, formulas: Formulas, rules: Rules) -> str | None:
    """Make the target's saving throw. Gives the `saveEffect` if it passes."""
    if (save := saving_throw(effect)) is None:
        return None
    passes = rules.passes_save(scene.target, save.get("attribute"), formulas.amount(save["value"], scene), formulas.rng)
    return save.get("saveEffect", "negate") if passes else None


def halved(amount: float) -> float:
    """A whole amount stays whole."""
    return math.trunc(amount / 2) if isinstance(amount, int) else amount / 2


def _why_no_target(effect: Entry) -> str:
    name = mention("effects", str(effect.get("id")))
    if effect.get("target") == "weapon":
        return say("'{name}' goes on a weapon, and the user holds none.", name=name)
    whom = {"allies": say("allies"), "enemies": say("enemies")}.get(effect.get("group", ""), say("targets"))
    return say("'{name}' has no {whom} within range ({range}).", name=name, whom=whom, range=effect.get("range", "any"))
