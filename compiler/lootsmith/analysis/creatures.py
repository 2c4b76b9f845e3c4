"""Each character and monster as the runtime makes it, and which of them can come to own an entry."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime import Game, LootsmithError, creatures
from ..runtime._game.spawning import CREATURE_KINDS
from .content import ContentView

_TAUGHT = ("skills", "feats", "classPaths")
_NUMERIC = ("formula", "min", "max", "regenerates", "resists")
_FOUND = ("items", "spells")


class Spawned(NamedTuple):
    entry: Compiled
    creature: Any  # A `Creature` with `[game]`, and otherwise a plain character.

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
    trial, made = Game(content, seed=0) if _is_sound(game) else None, []
    for entry in entries if trial else ():
        with suppress(LootsmithError):  # Whatever stops it has a finding of its own.
            assert trial
            made.append(Spawned(entry, trial.spawn(f"{entry.kind}/{entry.id}")))
    return made


class Owners:
    """Who can use an entry: those that start with it or whose class teaches it, and players, who find things."""

    def __init__(self, game: Compilation) -> None:
        self.everyone = game.cached(spawned)
        characters = [each for each in self.everyone if each.entry.kind == "characters"]
        self._players = characters if game.project.game is not None else []
        self._starters: dict[Compiled | None, dict[Compiled, Spawned]] = defaultdict(dict)
        for each in self.everyone:
            for named in map(game.target, each.entry.references):
                taught = map(game.target, named.references) if named and named.kind == "classPaths" else ()
                for entry in (named, *taught):
                    self._starters[entry][each.entry] = each
        items = game.entries.get("items", {}).values() if self._players else ()
        self._on_items = {skill for item in items for skill in item.value.get("skills", ())}

    def of(self, entry: Compiled) -> list[Spawned]:
        if entry.kind not in (*_TAUGHT, *_FOUND):
            return self.everyone
        starters = list(self._starters.get(entry, {}).values())
        is_found = entry.kind in _FOUND or (entry.kind == "skills" and entry.id in self._on_items)
        return starters + self._players if is_found or not starters else starters


def numeric_attributes(game: Compilation) -> set[str]:
    """With `[game]`, the ids of those that every creature has to have as a number."""
    declared = game.entries.get("attributes", {})
    numeric = {key for key, entry in declared.items() if entry.value.keys() & _NUMERIC}
    numeric |= {high for entry in declared.values() if isinstance(high := entry.value.get("max"), str)}
    numeric |= {path.removeprefix("attributes/") for path in game.project.variables.values()}
    return {game.project.game["health"], *numeric} if game.project.game else set()


def _is_sound(game: Compilation) -> bool:
    attributes = game.entries.get("attributes", {})
    named = [game.project.game["health"]] if game.project.game and attributes else []
    named += [
        reference.target for entry in attributes.values() for reference in entry.references if not reference.link.soft
    ]
    if any(path in attributes for path in game.project.variables.values()):
        return False  # A variable that lacks `attributes/`.
    has_errors = any(finding.severity == "error" for entry in game.written for finding in entry.findings)
    return not has_errors and all(name in attributes for name in named)
