"""An entry goes in, and out come the entries that refer to it, grouped under headings such as "Sold at"."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from markupsafe import Markup

from ...base.model import Steps
from ...project.compilation import Compiled
from ..index.loot import likeliest_first
from ..render.context import Context
from ..render.text import label, number, signed, span

_MOST_DROPPERS = 200  # A treasure's own page lists them all. Repeating that for each of its items is quadratic.
_CREATURES = ("characters", "monsters")

Note = Callable[[Context, Compiled, Steps, Compiled], str]  # From the holder, the path and the target, gives HTML.


def _at(holder: Compiled, path: Steps) -> Any:
    value: Any = holder.value
    for step in path:
        value = value[step]
    return value


def _record(holder: Compiled, path: Steps) -> dict[str, Any]:
    """The record that a reference stands in, if it is in one."""
    record = _at(holder, path[:-1]) if len(path) > 1 else None
    return record if isinstance(record, dict) else {}


def _quantity(_context: Context, holder: Compiled, path: Steps, _target: Compiled) -> str:
    record = _record(holder, path)
    low = record.get("quantity", record.get("minQuantity", 1))
    high = record.get("maxQuantity", low)
    is_counted = isinstance(low, int) and isinstance(high, int) and (low, high) != (1, 1)
    return f"&times;{span(low, high)}" if is_counted else ""


def _loot(context: Context, holder: Compiled, path: Steps, target: Compiled) -> str:
    certainty = "always" if _record(holder, path).get("minQuantity", 1) else "sometimes"
    return f"{certainty} {_quantity(context, holder, path, target)}".strip()


def _use(context: Context, holder: Compiled, path: Steps, target: Compiled) -> str:
    return _quantity(context, holder, path, target) if _record(holder, path).get("usedUp") else "tool"


def _price(context: Context, holder: Compiled, path: Steps, target: Compiled) -> str:
    price = _record(holder, path).get("price", target.value.get("cost"))
    return "" if price is None else context.catalog.price(price)


def _bonus(_context: Context, holder: Compiled, path: Steps, _target: Compiled) -> str:
    return signed(_at(holder, path))


def _value(_context: Context, holder: Compiled, path: Steps, _target: Compiled) -> str:
    value = _at(holder, path)
    value = value.get("min") if isinstance(value, dict) else value
    return number(value) if isinstance(value, int | float) else ""


def _level(_context: Context, _holder: Compiled, path: Steps, _target: Compiled) -> str:
    return Markup("level {}").format(path[1])


class _Relation(NamedTuple):
    heading: str
    kinds: tuple[str, ...]  # Of the holder. Empty for any.
    fields: tuple[str, ...]  # Any of these in the reference's path.
    note: Note | None = None


_RELATIONS = (  # The first that fits is taken, and the headings come in this order.
    _Relation("Sold at", ("shops",), ("stock",), _price),
    _Relation("Dropped by", ("monsters", "encounters"), ("treasure",)),
    _Relation("Found in", ("encounters",), ("loot",), _loot),
    _Relation("Found in", ("treasures",), ("treasure",)),
    _Relation("Given by", (), (), _quantity),
    _Relation("Carried by", _CREATURES, ("equipment", "inventory", "items"), _quantity),
    _Relation("Met in", ("encounters",), ("monsters",), _quantity),
    _Relation("Taught by", ("classPaths",), ("skillsByLevel",), _level),
    _Relation("Used in", ("items",), ("itemsRequired",), _use),
    _Relation("Required by", (), ("requirements",), _value),
    _Relation("Needed to craft", ("items",), ("crafting",), _value),
    _Relation("Ammunition for", (), ("uses",)),
    _Relation("Saves against", (), ("savingThrows",)),
    _Relation("Changed in attacks by", (), ("toHit",), _bonus),
    _Relation("Caused by", ("items", "spells", "feats"), ("onAttack", "effects")),
    _Relation("Changed by", ("items",), ("attributes", "skills"), _bonus),
    _Relation("Changed by", ("effects",), ("attribute", "skill")),
    _Relation("Used with", ("items", "spells"), ("skillsUsed", "spellSkill")),
    _Relation("Spent on", ("spells",), ("cost",), _value),
    _Relation("Known by", _CREATURES, ("skills", "spells", "feats"), _value),
    _Relation("Who has it", _CREATURES, ("attributes",), _value),
    _Relation("Followed by", _CREATURES, ("class", "classes")),
    _Relation("Replaced by", ("feats",), ("replaces",)),
)
_ORDER = list(dict.fromkeys(relation.heading for relation in _RELATIONS))


def backlinks(context: Context, entry: Compiled) -> list[tuple[str, Markup]]:
    referrers = context.catalog.referrers(entry)
    if not referrers and not context.loot.sources(entry):
        return []
    groups: dict[str, dict[Compiled, str]] = {}
    relations: dict[tuple[str, Steps], _Relation | None] = {}  # Thousands of holders have it in the same place.
    for holder, reference in referrers:
        path = reference.path
        place = holder.kind, path
        if place not in relations:
            fields = tuple(step for step in (path[:-1] if reference.is_key else path) if isinstance(step, str))
            relations[place] = context.once(_relation, holder.kind, fields, reference.link.source)
        if relation := relations[place]:
            heading, _, _, note = relation
            if "spellsRequired" in path and _is_scroll(holder):
                heading = "Taught by"
            groups.setdefault(heading, {}).setdefault(holder, note(context, holder, path, entry) if note else "")
    rows = {heading: _in_order(context, notes) for heading, notes in groups.items()}
    if entry.kind == "items":
        for heading, holder, chance in _drops(context, entry):
            rows.setdefault(heading, []).append((holder, chance))
    tile = context.catalog.tile
    return [
        (
            heading,
            context.links(
                [f"{tile(holder)} <small>{note}</small>" if note else tile(holder) for holder, note in rows[heading]]
            ),
        )
        for heading in sorted(rows, key=lambda name: (_ORDER.index(name) if name in _ORDER else len(_ORDER), name))
    ]


def _in_order(context: Context, notes: dict[Compiled, str]) -> list[tuple[Compiled, str]]:
    """By name, but those who have none of a skill or attribute come last."""
    rows = [(holder, notes[holder]) for holder in sorted(notes, key=context.catalog.sort_key)]
    return sorted(rows, key=lambda row: row[1] == "0") if "0" in notes.values() else rows


def _relation(_context: Context, kind: str, fields: tuple[str, ...], is_source: bool) -> _Relation | None:
    if (kind, fields) == ("items", ("type",)) or (kind == "treasures" and is_source):
        return None  # A type's page lists its items, and `_drops` lists an item's treasures.
    for relation in _RELATIONS:
        if (kind in relation.kinds or not relation.kinds) and any(field in fields for field in relation.fields):
            return relation
    if is_source:
        return _Relation("Given by", (), (), _quantity)
    return _Relation(f"{label(kind)}: {label(fields[0]).lower()}" if fields else label(kind), (), (), _quantity)


def _is_scroll(item: Compiled) -> bool:
    return "scroll" in (item.value.get("type", "scroll"), *item.value.get("tags", ()))


def _drops(context: Context, item: Compiled) -> Iterator[tuple[str, Compiled, str]]:
    tables = likeliest_first(list(context.loot.sources(item).items()))
    droppers = ((holder, chance) for table, chance in tables for holder in context.once(_droppers, table))
    for holder, chance in islice(droppers, _MOST_DROPPERS):
        yield "Dropped by", holder, f"{chance} from its treasure" if holder.kind == "encounters" else str(chance)
    for table, chance in tables:
        if context.catalog.get("treasures", table.id):
            yield "Found in", table, str(chance)


def _droppers(context: Context, table: Compiled) -> list[Compiled]:
    pairs = context.catalog.referrers(table)
    return sorted(
        (holder for holder, reference in pairs if reference.path == ("treasure",)), key=context.catalog.sort_key
    )
