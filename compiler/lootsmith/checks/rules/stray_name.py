"""Reports a slot or a damage type that matches nothing. Neither is declared, so the names in use are compared."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...analysis.content import ContentView
from ...base.codes import warning
from ...base.findings import Finding, Note, at_value, fault
from ...base.model import Map, Seq, Spot, Steps, members
from ...base.names import fold
from ...base.suggest import Speller
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from ...runtime._game.spawning import CREATURE_KINDS
from ...runtime._items import slots
from ..rule import Rule
from ._records import records

CODE = warning(
    "stray-name",
    "A slot or a damage type looks like a misspelling of one that is used more, as `chets` does of `chest`. With "
    "`[game]`, also a slot that no creature has, where each lists its `slots`.",
)
RULE = Rule(CODE)
_COMMONEST = 100  # Only these are offered as corrections, which keeps the search linear.


@dataclass
class _Name:
    text: str
    places: dict[Spot, Steps] = field(default_factory=dict)
    sides: set[str] = field(default_factory=set)  # One that is both offered and asked for is no slip.


class _Names(dict[str, _Name]):
    """Names are compared without regard to case, as they are in play."""

    def add(self, side: str, found: Iterable[tuple[Map, Steps]], key: str) -> None:
        for record, path in ((record, path) for record, path in found if key in record):
            value = record[key]
            rows = members(value) if isinstance(value, Seq) else [(None, value, record.at[key])]
            for index, text, spot in rows:
                name = self.setdefault(text.casefold(), _Name(text))
                name.places.setdefault(spot, (*path, key) if index is None else (*path, key, index))
                name.sides.add(side)

    def confirm(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.setdefault(text.casefold(), _Name(text)).sides.update(("offered", "asked"))


@RULE.whole_game
def check_slots(game: Compilation) -> Iterator[Finding]:
    creatures, names = _entries(game, *CREATURE_KINDS), _Names()
    names.add("asked", _records(_entries(game, "items")), "slot")
    names.add("asked", _records(_entries(game, "itemTypes")), "slots")
    names.add("offered", _records(creatures), "slots")
    names.add("offered", _records(creatures, "equipment/*"), "slot")
    hands = game.cached(ContentView).hands
    offered = {key for key, name in names.items() if "offered" in name.sides}
    names.confirm(hand for hand in hands if game.project.hands or hand.casefold() in names)
    by_type = {
        each.value["type"] for each in _entries(game, "items") if "type" in each.value and "slot" not in each.value
    }
    names.confirm(slot for kind in sorted(by_type) for slot in slots.named({"type": kind, "handSlots": hands}))
    slips = dict(_slips(names))
    yield from (_finding(names[key], near, "slot") for key, near in slips.items())
    is_listed = game.entries.get("characters") and all("slots" in creature.value for creature in creatures)
    if game.project.game is None or not is_listed or not game.is_whole:
        return
    explained = {*offered, *slips, *(near.text.casefold() for near in slips.values())}
    for key, name in names.items():
        if key not in explained and name.places:
            spot, path = next(iter(name.places.items()))
            message = f"No character or monster has the slot {quote(name.text)}, so nothing can be worn there."
            yield fault(CODE, at_value(spot), message, "Add it to a character's slots, or use one of those.", path=path)


@RULE.whole_game
def check_damage_types(game: Compilation) -> Iterator[Finding]:
    if game.entries.get("damageTypes"):
        return  # Then they are references.
    effects, names = _entries(game, "effects"), _Names()
    names.add("offered", _records(effects), "damageType")
    if game.project.game is not None:
        names.add("asked", _records(_entries(game, "attributes")), "resists")
    names.confirm(each.id for each in effects if each.id.casefold() == each.value.get("damageType", "").casefold())
    yield from (_finding(names[key], near, "damage type") for key, near in _slips(names))


def _entries(game: Compilation, *kinds: str) -> list[Compiled]:
    return [entry for kind in kinds for entry in game.entries.get(kind, {}).values()]


def _records(entries: list[Compiled], pattern: str = "") -> Iterator[tuple[Map, Steps]]:
    return (each for entry in entries for each in records(entry, pattern))


def _slips(names: _Names) -> Iterator[tuple[str, _Name]]:
    """Each name that is near a better established one, with that one."""
    ranked = sorted(
        names, key=lambda key: (-len(names[key].sides), -len(names[key].places), "offered" not in names[key].sides)
    )
    speller = Speller(())
    for rank, key in enumerate(ranked):
        if rank <= _COMMONEST:
            speller = Speller(ranked[:rank])
        name = names[key]
        if len(name.sides) == 1 and (near := speller.nearest(key, surely=True)) and _is_slip(name, names[near]):
            yield key, names[near]


def _is_slip(name: _Name, near: _Name) -> bool:
    """`ring2` is no slip for `ring1`, nor `handL` for `handR`, nor `blight` for `light`."""
    if fold(name.text) == fold(near.text):
        return True
    texts = name.text, near.text
    if any(text[-1].isdigit() or (text[-1].isupper() and not text.isupper()) for text in texts):
        return False
    if name.text[0].casefold() != near.text[0].casefold() or set(map(fold, texts)) == {"hand", "hands"}:
        return False  # A sword may go in the hand, and gloves on the hands.
    return len(name.places) == 1 or len(name.places) < len(near.places) or name.sides.isdisjoint(near.sides)


def _finding(name: _Name, near: _Name, what: str) -> Finding:
    (spot, path), *others = name.places.items()
    message = f"The {what} {quote(name.text)} is nearly the same as {quote(near.text)}, but in play they are two."
    notes = [Note(at_value(each), f"This says {quote(near.text)}.") for each in list(near.places)[:1]]
    notes += [Note(at_value(each), f"This says {quote(name.text)} too.") for each, _ in others]
    return fault(CODE, at_value(spot), message, "If they are meant as one, spell them alike.", path=path, notes=notes)
