"""Reports starting equipment that the runtime has to put in the inventory, for lack of a slot."""

from collections import Counter
from collections.abc import Iterator

from ...analysis.content import ContentView
from ...analysis.fights.patched import spawned_and_patched
from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...base.model import members
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ...runtime._items import slots
from ..rule import Rule

CODE = warning(
    "unworn-equipment",
    "A character or a monster has no free slot for an item in its `equipment`, so it would only carry it. Without "
    "`[game]`, only a creature that lists its `slots` is checked.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for entry, creature, path, _ in game.cached(spawned_and_patched):
        if "equipment" not in entry.value or (game.project.game is None and "slots" not in entry.value):
            continue
        content, equipped = game.cached(ContentView), creature["equipped"]
        worn = Counter(item["id"] for item in equipped.values() if item)
        for index, row, spot in members(entry.value["equipment"]):
            item_id = row if isinstance(row, str) else row.get("id")
            worn[item_id] -= 1
            if worn[item_id] >= 0 or item_id not in content.get("items", {}):
                continue
            item = slots.in_game(content["items"][item_id], content)
            fitting = slots.fitting(item)
            if item.get("isEquipable") is False:
                if game.project.game and content["items"][item_id].keys() & {"slot", "onAttack"}:
                    continue  # The item has a misplaced field, which is the finding.
                reason, hint = "its isEquipable is false", "Delete that from the item, or move it to inventory."
            elif any(slots.match(equipped, slot) for slot in fitting):
                reason, hint = f"other equipment already takes the {listing(fitting)} slot", "Move one to inventory."
            elif fitting and "slots" in entry.value:
                reason, hint = f"this has no {listing(fitting)} slot", "Add one to slots, or move it to inventory."
            else:
                reason, hint = "it goes in no slot", "Give the item a slot, or move it to inventory."
            message = f"{quote(item_id)} would not be worn, since {reason}."
            yield fault(CODE, at_value(spot), message, hint, path=(*path, "equipment", index))
