"""The most of an attribute that a creature could hold: at its top level, with every bonus in the game at once."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..project.compilation import Compilation
from ..runtime import Game
from ..runtime._core import levels
from ..runtime._data.paths import is_number
from ..runtime._game.declarations import path_to
from ..runtime._game.definitions import Type, seconds_of, stat_of, type_of
from ..runtime._items import slots
from ..runtime.game import Creature
from .amounts import ends_with_constants, range_of, with_constants
from .content import ContentView
from .creatures import PLAY_FAILURES, Spawned
from .effects import effect_uses
from .modifiers import modifiers_of

_PLENTY = 1e9  # Stands for a gain that has no known end.


class Ceilings:
    def __init__(self, game: Compilation) -> None:
        self._trial = Game(game.cached(ContentView), seed=0)
        self._gains: dict[str, float] = defaultdict(float)
        self._strongest: dict[str, Creature | None] = {}
        for path, gain in (*_from_equipment(game), *_from_effects(game), *_from_modifiers(game)):
            self._gains[path] += max(0, gain)

    def of(self, spawned: Spawned, attribute: str) -> float:
        if spawned.label not in self._strongest:
            self._strongest[spawned.label] = self._at_its_best(spawned)
        creature, declared = self._strongest[spawned.label], self._trial._declared.attributes.get(path_to(attribute))
        if creature is None or declared is None:
            return math.inf
        if declared.is_pool or declared.regenerates:
            return creature._sheet.limits(declared)[1]
        return value if is_number(value := creature.stat(attribute)) else math.inf

    def _at_its_best(self, spawned: Spawned) -> Creature | None:
        path, own_level = spawned.creature.path, spawned.creature.level
        with suppress(*PLAY_FAILURES):  # Whatever stops a level from being gained has a finding of its own.
            top = levels.complete(path.entry)[-1]["level"] if path else own_level
            creature = self._trial.spawn(spawned.label, max(top, own_level))
            creature["equipped"] = dict.fromkeys(creature["equipped"])  # The gains count the best for each slot.
            for attribute in self._trial._declared.attributes.values():
                if not attribute.is_pool and (gain := self._gains.get(attribute.path)):
                    creature.apply([{"propertyKey": attribute.path, "operation": "inc", "value": gain}], source="best")
            return creature
        return None


def _from_equipment(game: Compilation) -> Iterator[tuple[str, float]]:
    """The best item for each slot."""
    content, best = game.cached(ContentView), defaultdict[tuple[str, str], float](float)
    for item in content.get("items", {}).values():
        for attribute, gain in item.get("attributes", {}).items():
            for slot in slots.fitting(slots.in_game(item, content)) if is_number(gain) else ():
                best[attribute, slot] = max(best[attribute, slot], gain)
    return ((path_to(attribute), gain) for (attribute, _), gain in best.items())


def _from_effects(game: Compilation) -> Iterator[tuple[str, float]]:
    for use in game.cached(effect_uses):
        if type_of(use.effect) in (Type.BONUS, Type.HEALING) and (path := stat_of(use.effect)):
            stacks = use.effect.get("maxStacks", _PLENTY) if use.effect.get("stacking") == "stack" else 1
            ends = use.is_held or (type_of(use.effect) == Type.BONUS and seconds_of(use.row, use.effect))
            most = max(map(_highest, ends_with_constants(use.row, game.project)), default=0)
            yield path, most * (stacks if ends else _PLENTY)


def _from_modifiers(game: Compilation) -> Iterator[tuple[str, float]]:
    """Only a plain increase that wears off has a known end."""
    for entry in (entry for kind in ("skills", "effects") for entry in game.entries.get(kind, {}).values()):
        for fields, path, _ in modifiers_of(entry, game.project):
            if fields["operation"] == "inc" and path[0] == "targetEffects" and entry.value.get("duration"):
                yield fields["propertyKey"], _highest(with_constants(fields["value"], game.project))
            elif fields["operation"] not in ("dec", "dec_p"):
                yield fields["propertyKey"], _PLENTY


def _highest(amount: Any) -> float:
    return ends[1] if (ends := range_of(amount)) else _PLENTY
