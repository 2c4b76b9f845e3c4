"""Using an item, casting a spell, using a feat, and applying a game's own effects. Each is planned, then committed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from .._core import changes
from .._core.changes import Change
from .._core.durations import read_time
from .._core.formulas import Scene, is_formula
from .._data import entries
from .._data.entries import Entry
from .._data.frozen import freeze
from .._data.paths import is_number
from .._data.phrases import say
from .._effects import amounts
from .._items import appearance, stacks, uses
from ..chance import happens, percent_of
from ..clocks import TOLERANCE
from ..skills import Refusal, Result
from . import landing, readiness
from .active import Active
from .belongings import Item, places_of
from .declarations import GameError
from .definitions import stays
from .hitting import land_all, roll_effects
from .holdings import is_used_daily
from .readiness import Named
from .refusals import Commit, Refused

if TYPE_CHECKING:
    from .creature import Creature


def plan_use(user: Creature, wanted: Item, named: Named) -> Commit:
    game = user.game
    seconds = readiness.time_taken(user, "items")
    places = places_of(user, wanted, worn_too=True)
    where = next((each for each in places if uses.has_uses_today(stacks.locate(user, each))), places[0])
    item = stacks.locate(user, where)
    use = uses.allowed_use(user, item, game.in_combat)
    if (wait := user._ready_at.get(item["id"], 0) - game.clock.time()) > TOLERANCE:
        raise Refused(
            Refusal.COOLDOWN,
            say("{name} is ready in {seconds} s.", name=appearance.name(item), seconds=readiness.in_tenths(wait)),
        )
    cooldown = game._formulas.amount(use.get("cooldown", 0), Scene(user, named.first), True)

    def spend() -> None:
        uses.spend(user, where, item, use)
        if cooldown > 0:
            user._ready_at[item["id"]] = game.clock.time() + cooldown

    return _plan_effects(user, use.get("effects", ()), named, seconds, spend)


def plan_cast(user: Creature, spell_id: str, named: Named) -> Commit:
    seconds = readiness.time_taken(user, "spells")
    spell = _known(user, "spells", spell_id)
    payment = readiness.payment(user, spell, named.first)
    planned = list(changes.planned(payment, user, Scene(user), user.game._formulas))
    return _plan_effects(user, spell.get("effects", ()), named, seconds, lambda: changes.make(planned, user))


def plan_feat(user: Creature, feat_id: str, named: Named) -> Commit:
    seconds = readiness.time_taken(user, "skills")
    feat, used = _known(user, "feats", feat_id), user._feats_used.get(feat_id, 0)
    if not is_used_daily(feat):
        raise Refused(Refusal.PASSIVE, say("{name} is always on.", name=entries.title(feat)))
    if used >= feat["usesPerDay"]:
        raise Refused(Refusal.USES, say("{name} has no uses left today.", name=entries.title(feat)))
    return _plan_effects(
        user, feat.get("effects", ()), named, seconds, lambda: user._feats_used.update({feat_id: used + 1})
    )


def _known(user: Creature, kind: str, entry_id: str) -> Entry:
    entry = entries.get(user.game.content, kind, entry_id)
    if entry_id not in user[kind]:
        raise Refused(Refusal.MISSING, say("{who} does not know {name}.", who=user.name, name=entries.title(entry)))
    return entry


def _plan_effects(
    user: Creature, effects: Sequence[Entry], named: Named, seconds: float, pay: Callable[[], object]
) -> Commit:
    aimed = readiness.aimed(user, effects, named)
    spent = readiness.ammunition(user, effects)
    landings = roll_effects(user, aimed)

    def commit() -> Result:
        pay()
        readiness.begin(user, seconds, spent)
        return land_all(landings)

    return commit


def read_rows(holder: Creature, rows: Iterable[Entry]) -> list[Entry]:
    """What a game's code passed to `apply`, as content would hold it. A mistake there raises, as it is no refusal."""
    checked = []
    for row in rows:
        if not isinstance(row, dict) or not row.keys() & {"id", "propertyKey"}:
            raise GameError(f"Expected an effect such as {{'id': 'might', 'value': 2}}, or a modifier, not {row!r}.")
        if "propertyKey" in row:
            changes.check_shape(row)
            holder._sheet.base(row["propertyKey"])
        elif row["id"] not in holder.game._handlers:
            entries.get(holder.game.content, "effects", row["id"])
        if (
            "propertyKey" not in row
            and isinstance(row.get("value"), str)
            and is_formula(row["value"], holder.game._formulas.names)
        ):
            row = {**row, "dice": row["value"]}
        duration = row.get("duration", "permanent")
        seconds = read_time(duration) if isinstance(duration, str) else duration
        if duration != "permanent" and not (is_number(seconds) and 0 <= seconds < 1e15):
            raise GameError(f"A duration is a number of seconds, or a time such as '8s', not {duration!r}.")
        checked.append(freeze(row if seconds is None else {**row, "duration": seconds}))
    return checked


def plan_apply(holder: Creature, rows: Sequence[Entry], source: str | None, user: Creature) -> Commit:
    """Each falls on the holder, whatever its range and group."""
    readiness.demand_present(holder)
    formulas, scene = holder.game._formulas, Scene(user, holder)
    landings = [
        landing.rolled(use, scene, *amounts.roll(use, scene, formulas), is_held=source is not None)
        for use in rows
        if "propertyKey" not in use and happens(percent_of(use), formulas.rng)
    ]
    modifiers = (row for row in rows if "propertyKey" in row)
    planned = changes.workable(changes.planned(modifiers, holder, scene, formulas, exact=True), holder)

    lasting: dict[float | None, list[Change]] = {}  # By duration. With neither that nor a source, they are for good.
    for change in planned:
        duration = change["modifier"].get("duration")
        lasting.setdefault(duration if is_number(duration) and duration else None, []).append(change)
    for_good = lasting.pop(None, []) if source is None else []
    held = (each.changes for each in landings if stays(each.outcome.effect, each.effect, source is not None))
    for path in (changes.path_of(change) for group in (*lasting.values(), *held) for change in group):
        if (attribute := holder.game._declared.attributes.get(path)) and attribute.is_pool:
            raise Refused(Refusal.UNSUITABLE, f"{attribute.id} is a pool, so it cannot be changed for a time.")

    def commit() -> Result:
        with holder._sheet.changing():
            changes.make(for_good, holder)
            for seconds, group in lasting.items():
                holder._effects.start(Active(holder, {}, {}, group, user=user.id, source=source), seconds)
        result = land_all(landings, source)
        return Result(applied=True) if planned and not landings else result

    return commit
