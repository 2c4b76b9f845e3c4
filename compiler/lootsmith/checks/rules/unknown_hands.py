"""Reports two-handed items in a game whose other weapons and shields are not held in its hands."""

import json
from collections.abc import Iterator

from ...analysis.content import ContentView
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.wording import listing, quote
from ...project.compilation import Compilation, Compiled
from ...runtime._items import slots
from ..rule import Rule

CODE = warning(
    "unknown-hands",
    "A two-handed item takes the slots that `hands` names, by default `rightHand` and `leftHand`, but the game holds "
    "its weapons in other slots. The item could then be held beside a sword and a shield.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    items = game.entries.get("items", {}).values()
    first = next((item for item in items if slots.is_two_handed(item.value)), None)
    if first is None:
        return
    content = game.cached(ContentView)
    held = dict.fromkeys(slot for item in items if _is_held(item) for slot in _own_slots(item, content))
    if held and not any(slots.match(content.hands, slot) for slot in held):
        taken, used = (listing(map(quote, names), "and") for names in (content.hands, held))
        message = f"A two-handed item takes {taken}, but this game's weapons go in {used}."
        hint = f"At the top of lootsmith.toml, name the hands: hands = {json.dumps(list(held), ensure_ascii=False)}."
        field = "isTwoHanded" if first.value.get("isTwoHanded") else "handedness"
        yield fault(CODE, at_key(first.value.at[field]), message, hint, path=(field,))


def _is_held(item: Compiled) -> bool:
    value = item.value
    return "onAttack" in value or value.get("type") in ("weapon", "shield") or slots.is_two_handed(value)


def _own_slots(item: Compiled, content: ContentView) -> list[str]:
    """The slots that it would go in if it took only one hand."""
    known = slots.in_game(item.value, content)
    if slots.is_two_handed(known):
        return [known["slot"]] if "slot" in known else list(known.get("typeSlots", ()))
    return list(slots.named(known))
