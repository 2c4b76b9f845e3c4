"""What a skill, or any action in a `Game`, gives back: what happened, or why it was refused."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .._data.errors import LootsmithError
from ..dice import Roll
from ..effects import Outcome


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
    IMPOSSIBLE = auto()  # Its arithmetic has no answer, as when it divides by a stat that is 0.
    DOWN = auto()
    TARGET_DOWN = auto()
    BUSY = auto()
    BLOCKED = auto()
    MISSING = auto()
    COST = auto()
    AMMUNITION = auto()
    REQUIREMENTS = auto()
    WRONG_TIME = auto()
    UNSUITABLE = auto()


@dataclass(frozen=True, slots=True)
class Result:
    """True unless the action was refused. An attack that misses or is dodged is true, since it was made."""

    refused: Refusal | None = None
    reason: str = ""
    pending: bool = False  # A cast or a projectile is under way. Its result comes with an event.
    applied: bool = False
    dodged: bool = False
    critical: bool = False
    amount: float | None = None
    new_value: float | None = None
    roll: Roll | None = None
    hit: bool = False
    outcomes: tuple[Outcome, ...] = ()

    def __bool__(self) -> bool:
        return self.refused is None
