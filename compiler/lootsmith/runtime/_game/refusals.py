"""Turns whatever forbids an action into a false result, having changed nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from .._data.bundles import Content
from .._data.entries import UnknownEntryError
from .._data.errors import LootsmithError
from .._items.stacks import InventoryError, QuantityError
from .._items.uses import NotUsableError, NoUsesLeftError, WrongTimeError
from ..crafting import NotCraftableError
from ..effects import NoTargetError
from ..requirements import RequirementsError
from ..shops import CannotAffordError, NotForSaleError
from ..skills import Refusal, Result
from ..spells import NothingToLearnError

if TYPE_CHECKING:
    from ..game import Game

Commit = Callable[[], Result]  # Carries out an action that has been allowed and rolled.

_CODES: Mapping[type, Refusal] = {
    RequirementsError: Refusal.REQUIREMENTS,
    WrongTimeError: Refusal.WRONG_TIME,
    NoUsesLeftError: Refusal.USES,
    NoTargetError: Refusal.NO_TARGET,
    CannotAffordError: Refusal.COST,
    **dict.fromkeys((UnknownEntryError, QuantityError, NotForSaleError), Refusal.MISSING),
    **dict.fromkeys((NotUsableError, InventoryError, NotCraftableError, NothingToLearnError), Refusal.UNSUITABLE),
}


class Refused(LootsmithError):
    def __init__(self, code: Refusal, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def refusal_for(error: LootsmithError) -> Result:
    if isinstance(error, Refused):
        return Result(error.code, str(error))
    return Result(
        next((_CODES[sort] for sort in type(error).__mro__ if sort in _CODES), Refusal.IMPOSSIBLE), str(error)
    )


def worded(game: Game, result: Result) -> Result:
    """The result with its reason in the game's language."""
    content = game.content
    if result.reason and isinstance(content, Content) and content.language:
        return replace(result, reason=content.translate(result.reason))
    return result


def perform(game: Game, plan: Callable[[], Commit]) -> Result:
    """`plan` may roll dice but changes nothing else. A refusal puts those dice back."""
    state = game.rng.getstate()
    try:
        commit = plan()
    except LootsmithError as error:
        game.rng.setstate(state)
        return worded(game, refusal_for(error))
    return commit()


def attempt(game: Game, change: Callable[[], Result]) -> Result:
    """For the rules of belongings, which roll nothing, and change nothing when they raise."""
    try:
        return change()
    except LootsmithError as error:
        return worded(game, refusal_for(error))
