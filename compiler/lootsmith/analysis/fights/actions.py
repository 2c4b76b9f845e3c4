"""The actions that a creature has, and what each is for, as read from its entry."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...runtime._core.formulas import Scene
from ...runtime._core.operations import calculate
from ...runtime._data.entries import Entry
from ...runtime._data.errors import LootsmithError
from ...runtime._effects.amounts import ends_of
from ...runtime._game.definitions import Type, definition_of, stat_of, stays, ticks, type_of
from ...runtime._game.holdings import is_passive, is_used_daily
from ...runtime._items import stacks
from ...runtime._items.uses import use_of
from ...runtime.game import Creature
from ...runtime.skills import _TYPES, Attack, Effect, Skill

ATTACK, WAIT = "attack", "wait"
KIND_OF_VERB = {"use": "items", "skill": "skills", "cast": "spells", "feat": "feats"}


class Action(NamedTuple):
    verb: str  # `attack`, `wait`, or one of KIND_OF_VERB.
    id: str = ""


class Purpose(NamedTuple):
    is_hostile: bool = False
    hurts: bool = False  # It lowers its target's health.
    heals: bool = False
    revives: bool = False
    is_for_user: bool = False  # All that it does falls on its user.
    reaches_allies: bool = False
    ticks: Sequence[str] = ()  # The effects by which it goes on hurting or healing.
    lasts: Sequence[str] = ()  # The other effects that it leaves, or else the skill itself.
    is_limited: bool = False  # By a cost, a cooldown or a number of uses.


def actions_of(creature: Creature) -> list[Action]:
    """Its skills, spells, feats and items that can be used, each in the order written."""
    content = creature.game.content
    skills, feats = content.get("skills", {}), content.get("feats", {})
    known = (*creature["skills"], *creature._class_skills, *(key for item in _worn(creature) for key in item["skills"]))
    items = (*stacks.carried(creature), *filter(None, stacks.worn(creature).values()))
    found = [
        *(Action("skill", key) for key in known if key in skills and not is_passive(skills[key])),
        *(Action("cast", key) for key in creature["spells"] if key in content.get("spells", {})),
        *(Action("feat", key) for key in creature["feats"] if key in feats and is_used_daily(feats[key])),
        *(Action("use", item["id"]) for item in items if use_of(item) is not None),
    ]
    return list(dict.fromkeys(found))


def purpose_of(action: Action, user: Creature) -> Purpose:
    if action.verb not in KIND_OF_VERB:
        return Purpose(is_hostile=action.verb == ATTACK, hurts=action.verb == ATTACK)
    entry = user.game.content[KIND_OF_VERB[action.verb]][action.id]
    entry = (use_of(entry) or {}) if action.verb == "use" else entry
    parts = [*_of_skill(action.id, entry, user), *(_of_effect(use, user) for use in entry.get("effects", ()))]
    for_others = [part for part in parts if not part.is_for_user]
    is_hostile = any(part.is_hostile for part in for_others)
    main = [part for part in for_others if part.is_hostile == is_hostile] or [p for p in parts if not p.is_hostile]
    return Purpose(
        is_hostile,
        hurts=any(part.hurts for part in main),
        heals=any(part.heals for part in main),
        revives=any(part.revives for part in main),
        is_for_user=not for_others,
        reaches_allies=any(part.reaches_allies for part in parts),
        ticks=list(dict.fromkeys(name for part in main for name in part.ticks)),
        lasts=list(dict.fromkeys(name for part in main for name in part.lasts)),
        is_limited=any(map(entry.get, ("cost", "skillDelay", "usesLimit", "ownerEffects", "usesPerDay", "uses"))),
    )


def _worn(creature: Creature) -> Iterator[Entry]:
    """Equipment can give a skill."""
    return (item for item in stacks.worn(creature).values() if item and "skills" in item)


def _of_skill(skill_id: str, skill: Entry, user: Creature) -> Iterator[Purpose]:
    health = user.game._declared.health.path
    skill_class = _TYPES.get(skill.get("type", ""), Skill)
    if issubclass(skill_class, Attack):
        yield Purpose(is_hostile=True, hurts=skill.get("affectedProperty") == health)
    if issubclass(skill_class, Effect) and (modifiers := skill.get("targetEffects")):
        yield _of_modifiers(modifiers, user)._replace(lasts=[skill_id] if skill.get("duration") else ())
    if _of_modifiers(skill.get("ownerEffects", ()), user).heals:
        yield Purpose(heals=True, is_for_user=True)


def _of_effect(use: Entry, user: Creature) -> Purpose:
    effect, health = definition_of(use, user.game.content), user.game._declared.health.path
    kind, is_health = type_of(effect), stat_of(effect, health) == health
    modifiers = _of_modifiers(effect.get("modifiers", ()), user)
    if kind == Type.BONUS and ends_of(use):
        harms = _lowers({"operation": "inc", "value": ends_of(use)[-1]}, user)
    elif kind == Type.CONDITION:
        harms = bool(effect.get("blocks")) or modifiers.is_hostile
    else:
        harms = kind == Type.DAMAGE or (kind != Type.HEALING and modifiers.is_hostile)
    is_coating, does_tick = use.get("target") == "weapon", ticks(use, effect)
    is_hostile = not is_coating and {"enemies": True, "allies": False}.get(use.get("group", ""), harms)
    does_last = "id" in use and (is_coating or stays(use, effect, is_held=False))
    return Purpose(
        is_hostile,
        hurts=is_hostile and (modifiers.hurts or (kind == Type.DAMAGE and is_health)),
        heals=modifiers.heals or (kind == Type.HEALING and is_health),
        revives=bool(effect.get("revives")),
        is_for_user=is_coating or use.get("range") == "self",
        reaches_allies=use.get("group") == "allies",
        ticks=[use["id"]] if does_last and does_tick else (),
        lasts=[use["id"]] if does_last and not does_tick else (),
    )


def _of_modifiers(modifiers: Sequence[Entry], user: Creature) -> Purpose:
    """The first modifier decides whom they are for, unless one changes health."""
    on_health = [each for each in modifiers if each["propertyKey"] == user.game._declared.health.path]
    lowers = any(_lowers(each, user) for each in (on_health or modifiers)[:1])
    return Purpose(lowers, hurts=bool(on_health) and lowers, heals=bool(on_health) and not lowers)


def _lowers(modifier: Entry, user: Creature) -> bool:
    """Whether it would lower the user's own value, or else a middling one."""
    with suppress(LootsmithError, TypeError):  # It may be a word, or a method.
        ends = user.game._formulas.foresee(modifier["value"], Scene(user, user), True) or (1, 1)
        before = (modifier["operation"] == "set" and user.stat(modifier["propertyKey"])) or 100
        return bool(calculate(modifier["operation"], before, sum(ends) / 2, "") < before)
    return False
