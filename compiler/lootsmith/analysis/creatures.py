"""Each character and monster as the runtime makes it, and which of them can come to own an entry."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..base.model import Steps
from ..project.compilation import Compilation, Compiled
from ..runtime import Game, LootsmithError, creatures
from ..runtime._game.spawning import CREATURE_KINDS, new_fields
from ..runtime.game import Creature
from .content import ContentView

# What faulty content raises when it is tried. A chain of attributes that `attribute-cycle` refuses can fill the stack.
PLAY_FAILURES = (LootsmithError, RecursionError)

_TAUGHT = ("skills", "feats", "classPaths")
_NUMERIC = ("formula", "min", "max", "regenerates", "resists")
_FOUND = ("items", "spells")


class Spawned(NamedTuple):
    entry: Compiled
    creature: Any  # A `Creature`, or a plain character where there is no `[game]` or its spawn fails.
    path: Steps = ()  # Where its fields are in the entry, if that is a scenario.
    is_rolled: bool = False  # Whether dice decided some of its stats, so that another spawn may differ.

    @property
    def is_in_play(self) -> bool:
        return isinstance(self.creature, Creature)

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = self.creature._sheet.fields if self.is_in_play else self.creature
        return fields

    @property
    def label(self) -> str:
        return f"{self.entry.kind}/{self.entry.id}"


def spawned(game: Compilation) -> list[Spawned]:
    """Characters first. With `[game]` there are none while the content has errors that a spawn would only repeat."""
    entries = [entry for kind in CREATURE_KINDS for entry in game.entries.get(kind, {}).values()]
    if not entries or not game.is_whole:
        return []
    content = game.cached(ContentView)
    if game.project.game is None:
        whole = (entry for entry in entries if not any(finding.severity == "error" for finding in entry.findings))
        return [Spawned(entry, creatures.create(content[entry.kind][entry.id], content)) for entry in whole]
    if not _is_sound(game):
        return []
    trial = Game(content, seed=0)
    return [_spawn(trial, entry) for entry in entries]


def _spawn(trial: Game, entry: Compiled) -> Spawned:
    dice = trial.rng.getstate()
    try:
        return Spawned(entry, trial.spawn(f"{entry.kind}/{entry.id}"), is_rolled=trial.rng.getstate() != dice)
    except PLAY_FAILURES:  # Its fields are still wanted, to find the one that it lacks.
        return Spawned(entry, new_fields(trial, trial.content[entry.kind][entry.id], entry.id))


@dataclass(eq=False)
class Group:
    """Some creatures, by entry. Entries share the large groups, so that a check can remember its answer for one."""

    members: dict[Compiled, Spawned]


class Owners:
    """Who can use an entry: those that start with it or whose class teaches it, and players, who find things."""

    def __init__(self, game: Compilation) -> None:
        everyone, has_game_table = game.cached(spawned), game.project.game is not None
        self.everyone = Group({each.entry: each for each in everyone})
        # Without `[game]`, the game's code may never let one with no attributes be a target.
        self.targets = Group(
            {each.entry: each for each in everyone if has_game_table or "attributes" in each.entry.value}
        )
        self._players = Group(
            {each.entry: each for each in everyone if has_game_table and each.entry.kind == "characters"}
        )
        self._starters: dict[Compiled | None, dict[Compiled, Spawned]] = defaultdict(dict)
        classmates: dict[tuple[frozenset[Compiled], str], Group] = defaultdict(lambda: Group({}))
        self._classmates_of: dict[Compiled, Group] = {}
        for each in everyone:
            named = [target for target in map(game.target, each.entry.references) if target]
            for entry in named:
                self._starters[entry][each.entry] = each
            classes = frozenset(entry for entry in named if entry.kind == "classPaths")
            self._classmates_of[each.entry] = group = classmates[classes, each.entry.kind]
            group.members[each.entry] = each
        self._taught_to: dict[Compiled | None, dict[Group, str]] = defaultdict(dict)  # Each group, with its kind.
        for (classes, kind), group in classmates.items():
            for reference in (reference for entry in classes for reference in entry.references):
                self._taught_to[game.target(reference)][group] = kind
        items = game.entries.get("items", {}).values() if self._players.members else ()
        self._on_items = {skill for item in items for skill in item.value.get("skills", ())}

    def of(self, entry: Compiled) -> list[Group]:
        """No creature is in two of the groups."""
        if entry.kind not in (*_TAUGHT, *_FOUND):
            return [self.everyone]
        starters, taught = self._starters.get(entry, {}), self._taught_to.get(entry, {})
        starters = {key: each for key, each in starters.items() if self._classmates_of[key] not in taught}
        is_found = entry.kind in _FOUND or (entry.kind == "skills" and entry.id in self._on_items)
        if not self._players.members or ((starters or taught) and not is_found):
            return [Group(starters), *taught]
        monsters = Group({key: each for key, each in starters.items() if key.kind == "monsters"})
        return [monsters, *(group for group, kind in taught.items() if kind == "monsters"), self._players]


def bare_attributes(game: Compilation) -> set[str]:
    """With `[game]`, the ids that are no creature's field, so that as a path each can only lack `attributes/`."""
    if game.project.game is None:
        return set()
    fields = {key for kind in CREATURE_KINDS for entry in game.entries.get(kind, {}).values() for key in entry.value}
    return game.entries.get("attributes", {}).keys() - {"level", "money", *fields}


def numeric_attributes(game: Compilation) -> set[str]:
    """With `[game]`, the ids of those that every creature has to have as a number."""
    declared = game.entries.get("attributes", {})
    numeric = {key for key, entry in declared.items() if entry.value.keys() & _NUMERIC}
    numeric |= {high for entry in declared.values() if isinstance(high := entry.value.get("max"), str)}
    numeric |= {path.partition("/")[2] for path in game.project.variables.values() if path.startswith("attributes/")}
    return {game.project.game["health"], *numeric} if game.project.game else set()


def _is_sound(game: Compilation) -> bool:
    attributes = game.entries.get("attributes", {})
    named = [game.project.game["health"]] if game.project.game and attributes else []
    named += [
        reference.target for entry in attributes.values() for reference in entry.references if not reference.link.soft
    ]
    has_errors = any(finding.severity == "error" for entry in game.written for finding in entry.findings)
    return not has_errors and all(name in attributes for name in named)
