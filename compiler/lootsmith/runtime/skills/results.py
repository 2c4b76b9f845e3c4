"""What a skill gives back: what happened, or why it was refused."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .._data.errors import LootsmithError
from ..dice import Roll


class SkillError(LootsmithError):
    """The entry or the owner lacks something that this type of skill needs."""


class Refusal(StrEnum):
    PASSIVE = auto()
    COOLDOWN = auto()
    CASTING = auto()
    CONDITION = auto()
    USES = auto()
    NO_TARGET = auto()
    HOOK = auto()
    RANGE = auto()
    WRONG_TARGET = auto()


@dataclass(frozen=True, slots=True)
class Result:
    """True unless the skill was refused. A dodged attack is true: the skill ran."""

    refused: Refusal | None = None
    reason: str = ""
    pending: bool = False  # A cast or a projectile is under way. Its result comes with an event.
    applied: bool = False
    dodged: bool = False
    critical: bool = False
    amount: float | None = None
    new_value: float | None = None
    roll: Roll | None = None

    def __bool__(self) -> bool:
        return self.refused is None
