"""An attack with the weapon in hand, by the project's `[game.attack]`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._data.entries import Entry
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

_OF_A_COATING = ("target", "range", "group", "duration", "percent", "uses")  # These were about putting it on.


def plan_attack(user: Creature, target: Creature) -> Commit:
    game = user.game
    seconds = readiness.time_taken(user, "attacks")
    readiness.standing(user, [target], ())
    uses = _weapon_effects(user)
    reach = {id(use): targets_of(use, user, (), [target], game) for use in uses}
    possible = [use for use in uses if percent_of(use) > 0]
    if not any(target in reach[id(use)] for use in possible) and not all(reach[id(use)] for use in possible):
        raise Refused(Refusal.RANGE, f"{target.name} is out of range.")
    readiness.ammunition(user, possible)

    drawn = attacks.draw(uses, game.rng)
    rolls = HitRolls(user, target, game._declared.attack, drawn)
    at_target = [use for use in drawn if target in reach[id(use)]]
    blows = {id(use): rolls.blow(definition_of(use, game.content)) for use in at_target} or {0: rolls.blow({})}
    hit, critical = any(blows.values()), any(blow and blow.is_critical for blow in blows.values())
    landings: list[Landing] = []
    for use in drawn if hit else ():
        if blow := blows.get(id(use), NO_BLOW):  # One that falls on the user needs only that the attack hit.
            landings += roll_effect(user, use, reach[id(use)], blow)
    spent = readiness.ammunition(user, drawn)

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
        raise Refused(Refusal.MISSING, f"{user.name} holds no weapon.")
    coatings = [each.use for each in user._effects.counting if each.weapon and each.weapon == weapon.get("id")]
    return [*uses, *({key: value for key, value in use.items() if key not in _OF_A_COATING} for use in coatings)]
