"""Skills: makes an owner's own copy of a skill, which it can validate, execute and use."""

from collections.abc import Mapping
from random import Random
from typing import Any

from .._core.defaults import setting
from .._data.entries import Entry, Variables
from ..clocks import Clock
from ..events import Events
from .attack import Attack
from .base import Skill
from .effect import Effect
from .physical import PhysicalAttack, PhysicalEffect
from .results import Refusal, Result, SkillError

__all__ = ["Attack", "Effect", "PhysicalAttack", "PhysicalEffect", "Refusal", "Result", "Skill", "SkillError", "create"]

_TYPES: Mapping[str, type[Skill]] = {
    "passive": Skill,
    "base": Skill,
    "attack": Attack,
    "effect": Effect,
    "physicalAttack": PhysicalAttack,
    "physicalEffect": PhysicalEffect,
}


def create(
    entry: Entry,
    owner: Any,
    *,
    rng: Random | None = None,
    clock: Clock | None = None,
    events: Events | None = None,
    variables: Variables | None = None,
    types: Mapping[str, type[Skill]] | None = None,
) -> Skill:
    """The owner's own copy of a skill. `types` gives a game's subclass for a type."""
    known, wanted = {**_TYPES, **(types or {})}, setting(entry, "type")
    if wanted not in known:
        raise SkillError(f"The skill {entry.get('id')!r} has the type {wanted!r}, not one of {', '.join(known)}.")
    return known[wanted](entry, owner, rng=rng, clock=clock, events=events, variables=variables)
