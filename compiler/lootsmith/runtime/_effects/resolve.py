"""Decides what using an item or casting a spell does: who is reached, what happens, and who saves against it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .._core.formulas import Formulas
from .._data.entries import Entry
from .._items.slots import weapon_hand
from .._items.stacks import worn
from ..chance import happens, percent_of
from ..effects import NoTargetError, Outcome, Rules
from . import amounts


def resolve(
    effects: Sequence[Entry], user: Any, allies: Sequence[Any], enemies: Sequence[Any], formulas: Formulas, rules: Rules
) -> list[Outcome]:
    """An outcome for each effect that happens and each of its targets. Nothing is changed yet."""
    aimed = [(effect, _targets(effect, user, allies, enemies, rules)) for effect in effects]
    if aimed and not any(targets for _, targets in aimed):
        raise NoTargetError(_why_no_target(effects[0]))
    outcomes = []
    for effect, targets in aimed:
        if targets and happens(percent_of(effect), formulas.rng):
            amount, roll = amounts.roll(effect, user, formulas)
            if effect.get("target") == "weapon":
                outcomes.append(Outcome(effect, amount, roll, user, user, weapon_hand(worn(user))))
            else:
                outcomes += [after_save(Outcome(effect, amount, roll, user, one), formulas, rules) for one in targets]
    return outcomes


def saving_throw(effect: Entry) -> Entry | None:
    """The throw that a target makes against an effect, if it makes one."""
    save: Entry = effect.get("savingThrows") or {}
    return save if "value" in save and save.get("allowed", True) and effect.get("target") != "weapon" else None


def after_save(outcome: Outcome, formulas: Formulas, rules: Rules) -> Outcome:
    """The outcome once its target has made its saving throw."""
    if (save := saving_throw(outcome.effect)) is None:
        return outcome
    needed = formulas.amount(save["value"], outcome.user)
    if not rules.passes_save(outcome.target, save.get("attribute"), needed, formulas.rng):
        return outcome
    if save.get("saveEffect", "negate") == "negate":
        return replace(outcome, saved=True, negated=True, amount=None if outcome.amount is None else 0)
    amount = outcome.amount
    if amount is not None:
        amount = math.trunc(amount / 2) if isinstance(amount, int) else amount / 2
    return replace(outcome, saved=True, amount=amount)


def _targets(effect: Entry, user: Any, allies: Sequence[Any], enemies: Sequence[Any], rules: Rules) -> list[Any]:
    how_many, group = effect.get("target", "single"), effect.get("group", "any")
    if how_many == "weapon":
        return [user] if weapon_hand(worn(user)) else []
    if effect.get("range") == "self":
        return [user]
    named = [*(enemies if group != "allies" else ()), *(allies if group != "enemies" else ())]
    if (group == "allies" and how_many == "all") or (group != "enemies" and not named):
        named.append(user)
    reach = rules.reach.get(effect.get("range", ""), math.inf)
    found = list({id(one): one for one in named if rules.distance(user, one) <= reach}.values())
    return found[:1] if how_many == "single" else found


def _why_no_target(effect: Entry) -> str:
    if effect.get("target") == "weapon":
        return f"'{effect.get('id')}' goes on a weapon, and the user holds none."
    whom = effect.get("group", "any").replace("any", "targets")
    return f"'{effect.get('id')}' has no {whom} within range ({effect.get('range', 'any')})."
