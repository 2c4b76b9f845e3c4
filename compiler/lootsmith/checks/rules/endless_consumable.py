"""Reports an item that looks as if using it should use it up, but that never runs out."""

import re
from collections.abc import Iterator

from ...analysis.content import ContentView
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.names import singular, words
from ...project.compilation import Compilation, Compiled
from ...runtime._game.definitions import Type, definition_of, type_of
from ...runtime._items import slots, uses
from ..rule import Rule
from ._records import may_mislead

CODE = warning(
    "endless-consumable",
    "An item whose type or tag is a potion, a scroll, food or the like has no `uses`, `usesPerDay` or `cooldown`, "
    "so it never runs out. With `[game]`, so does one that is named as such, and one that heals.",
)
RULE = Rule(CODE)
_CONSUMABLES = {"bomb", "consumable", "drink", "elixir", "food", "grenade", "potion", "ration", "scroll", "tonic"}
_LIMITS = {"uses", "usesPerDay", "cooldown"}


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    content = game.cached(ContentView)
    for entry in game.entries.get("items", {}).values():
        item = entry.value
        use = uses.use_of(item)
        # A limit beside onUse is a misplaced field.
        if not use or not use.get("effects") or use.keys() & _LIMITS or item.keys() & {"uses", "usesPerDay"}:
            continue
        if may_mislead(entry, ()) or slots.wearable(slots.in_game(item, content)):
            continue
        heals = game.project.game is not None and any(
            type_of(definition_of(row, content)) == Type.HEALING for row in use["effects"]
        )
        if heals or _is_called_consumable(entry, by_name=game.project.game is not None):
            message = "This never runs out: one of it can be used for ever."
            hint = "Add uses: 1 inside onUse. For an item that is meant to last, add usesPerDay there."
            yield fault(CODE, at_key(item.at["onUse"]), message, hint, path=("onUse", "uses"))


def _is_called_consumable(entry: Compiled, by_name: bool) -> bool:
    item = entry.value
    labels = [item.get("type", ""), item.get("subType", ""), *item.get("tags", ())]
    if by_name and "type" not in item:
        labels += [entry.id, item.get("name", "")]
    return any(singular(word) in _CONSUMABLES for word in re.findall("[a-z]+", " ".join(map(words, labels)).lower()))
