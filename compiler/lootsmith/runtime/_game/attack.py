"""An attack with the weapon in hand, by the project's `[game.attack]`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._data.entries import Entry
from .._data.phrases import say
from .._effects import attacks
from .._effects.resolve import targets_of
from .._items import slots
from ..chance import percent_of
from ..events import Event
from ..skills import Refusal, Result
from . import readiness
from .definitions import UNARMED, definition_of
from .hitting import HitRolls, land_all, roll_effect
from .landing import NO_BLOW, Landing
from .refusals import Commit, Refused

if TYPE_CHECKING:
    from .creature import Creature

_OF_A_COATING = ("target", "range", "group", "percent", "uses")  # These were about putting it on.


def plan_attack(user: Creature, target: Creature) -> Commit:
    game = user.game
    seconds = readiness.time_taken(user, "attacks")
    readiness.standing(user, [target], ())
    uses = _weapon_effects(user)
    reach = {id(use): targets_of(use, user, (), (target,), game) for use in uses}
    if not all(reach.values()) and not any(target in reach[id(use)] for use in uses if percent_of(use) > 0):
        raise Refused(Refusal.RANGE, say("{name} is out of range.", name=target.name))
    if needs_ammunition := [use for use in uses if "uses" in use and percent_of(use) > 0]:
        readiness.ammunition(user, needs_ammunition)

    drawn = attacks.draw(uses, game.rng)
    rolls = HitRolls(user, target, game._declared.attack, drawn)
    blows = {id(use): rolls.blow(definition_of(use, game.content)) for use in drawn if target in reach[id(use)]}
    struck = list(filter(None, blows.values() or [rolls.blow({})]))
    hit, critical = bool(struck), True in [blow.is_critical for blow in struck]
    landings: list[Landing] = []
    for use in drawn if hit else ():
        if blow := blows.get(id(use), NO_BLOW):  # One that falls on the user needs only that the attack hit.
            landings += roll_effect(user, use, reach[id(use)], blow)
    spent = readiness.ammunition(user, drawn) if needs_ammunition else []

    def commit() -> Result:
        readiness.begin(user, seconds, spent)
        result = land_all(landings, hit=hit, critical=critical, roll=rolls.roll)
        game.events._fire(user.id, Event.ATTACK, (user, target, result))
        return result

    return commit


def _weapon_effects(user: Creature) -> Sequence[Entry]:
    """The weapon's own, and those that have been put on it."""
    equipped, table = user._sheet.fields["equipped"], user.game._declared.attack
    weapon = equipped[slot] if (slot := slots.weapon_slot(equipped)) else {}
    uses: Sequence[Entry] = weapon.get("onAttack") or (
        [{"id": UNARMED, "dice": table[UNARMED]}] if UNARMED in table else []
    )
    if not uses:
        raise Refused(Refusal.MISSING, say("{who} holds no weapon.", who=user.name))
    for active in user._effects.counting:
        if active.weapon and active.weapon == weapon.get("id"):
            uses = [*uses, {key: value for key, value in active.use.items() if key not in _OF_A_COATING}]
    return uses
