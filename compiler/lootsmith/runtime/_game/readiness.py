"""What every action needs: a user that is free to act, targets that can be reached, and the means to pay."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._core import stats
from .._core.formulas import Scene
from .._data import entries
from .._data.entries import Entry
from .._data.phrases import either, say
from .._effects.resolve import Aimed, aim
from .._items import stacks
from ..effects import NoTargetError, Outcome
from ..skills import Refusal
from .declarations import path_to
from .definitions import definition_of, reaches_the_fallen
from .refusals import Refused

if TYPE_CHECKING:
    from .creature import Creature


class Named(NamedTuple):
    """Whom the caller named."""

    targets: Sequence[Creature] = ()
    allies: Sequence[Creature] = ()

    @property
    def first(self) -> Creature | None:
        return self.targets[0] if self.targets else None


def demand_present(user: Creature) -> None:
    if user._is_removed:
        raise Refused(Refusal.MISSING, say("{who} is no longer in the game.", who=user.name))


def demand_standing(user: Creature) -> None:
    demand_present(user)
    if user.is_down:
        raise Refused(Refusal.DOWN, say("{who} is down.", who=user.name))


def time_taken(user: Creature, action: str) -> float:
    """How long an action will keep its user busy. Raises if it cannot act now. `action` is as `blocks` names it."""
    demand_standing(user)
    if user._effects.counting and (condition := user._effects.blocking(action)):
        actions = {"attacks": say("attacks"), "skills": say("skills"), "spells": say("spells"), "items": say("items")}
        names = {"name": entries.title(condition.effect), "who": user.name, "actions": actions[action]}
        raise Refused(Refusal.BLOCKED, say("{name} stops {who} from using {actions}.", **names))
    if wait := user.busy_for:
        reason = say("{who} is busy for {seconds} s.", who=user.name, seconds=in_tenths(wait))
        raise Refused(Refusal.CASTING if user._casts else Refusal.BUSY, reason)
    return action_seconds(user)


def action_seconds(user: Creature) -> float:
    seconds: float | str = user.game._declared.table.get("seconds", 0)
    return max(0, user.game._formulas.amount(seconds, Scene(user), True)) if isinstance(seconds, str) else seconds


def busy_after_action(user: Creature) -> float:
    """What is left of the time that its last action takes, not counting a cast."""
    return user._busy_until - user.game.clock.time()


def in_tenths(seconds: float) -> str:
    return f"{math.ceil(round(seconds * 10, 6)) / 10:g}"


def standing(user: Creature, named: Sequence[Creature], uses: Iterable[Entry]) -> list[Creature]:
    """Those whom an action can still affect. Raises if it names some and none is left."""
    found = [each for each in named if getattr(each, "game", None) is user.game and not each._is_removed]
    if named and not found:
        raise Refused(Refusal.NO_TARGET, say("There is nobody there."))
    alive = [each for each in found if not each.is_down]
    if len(alive) == len(found) or any(reaches_the_fallen(definition_of(use, user.game.content)) for use in uses):
        return found
    if not alive:
        raise Refused(Refusal.TARGET_DOWN, say("{who} is down.", who=named[0].name))
    return alive


def aimed(user: Creature, uses: Sequence[Entry], named: Named, is_hostile: bool = False) -> Aimed:
    """A game has no sides. The targets are enemies if any effect is for enemies, and otherwise allies."""
    targets = standing(user, named.targets, uses)
    allies = [each for each in named.allies if not each._is_removed]
    if is_hostile or any(use.get("group") == "enemies" for use in uses):
        enemies = [each for each in targets if each is not user]
    else:
        enemies, allies = [], [*targets, *allies]
    try:
        return aim(uses, user, allies, enemies, user.game)
    except NoTargetError:
        if uses[0].get("target") == "weapon":
            raise Refused(Refusal.NO_TARGET, say("{who} holds no weapon to put this on.", who=user.name)) from None
        if enemies or (allies and uses[0].get("group") != "enemies"):
            raise Refused(Refusal.RANGE, say("{name} is out of range.", name=[*enemies, *allies][0].name)) from None
        raise Refused(Refusal.NO_TARGET, say("That needs a target.")) from None


def payment(user: Creature, entry: Entry, target: Creature | None) -> list[Entry]:
    """An entry's `cost`, as the modifiers that pay it. Raises if the user cannot."""
    game, modifiers = user.game, list[Entry]()
    for attribute, formula in entry.get("cost", {}).items():
        path, cost = path_to(attribute), game._formulas.amount(formula, Scene(user, target), True)
        held, declared = stats.number(user, path), game._declared.attributes.get(path)
        if declared and declared.low is not None:
            held = min(held, stats.base(user, path)) - declared.low  # The base stops there, whatever equipment adds.
        if cost > max(held, 0):
            name = entries.title(game.content.get("attributes", {}).get(attribute) or {"id": attribute})
            facts = {
                "name": entries.title(entry),
                "cost": f"{cost:g}",
                "stat": name,
                "who": user.name,
                "held": f"{held:g}",
            }
            raise Refused(Refusal.COST, say("{name} costs {cost} {stat}, and {who} has {held}.", **facts))
        modifiers.append({"propertyKey": path, "operation": "dec", "value": max(0, cost)})
    return modifiers


def ammunition(user: Creature, uses: Iterable[Entry]) -> list[str]:
    """What these effects spend. Two that name the same thing spend one between them."""
    needed = []
    for choices in dict.fromkeys(tuple(Outcome(use, None).ammunition) for use in uses if use.get("uses")):
        carried = next((item_id for item_id in choices if stacks.count(user, item_id)), None)
        if carried is None:
            names = [entries.title(user.game.content["items"].get(each) or {"id": each}) for each in choices]
            raise Refused(Refusal.AMMUNITION, say("{who} has no {name}.", who=user.name, name=either(names)))
        needed.append(carried)
    return list(dict.fromkeys(needed))


def begin(user: Creature, seconds: float, spent: Iterable[str]) -> None:
    """Start an action that has been allowed."""
    user._busy_until = user.game.clock.time() + seconds
    for item_id in spent:
        if stacks.count(user, item_id):  # An item that is its own ammunition may have been used up.
            stacks.spend(user, item_id)
