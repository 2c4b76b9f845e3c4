"""Rewrites what XML spells in its own way (schemas/xml.schema.json) into the fields that every format shares."""

import re
from collections.abc import Callable
from typing import Any

from ....base import codes
from ....base.findings import at_key, fault
from ....base.model import Map, Seq, Spot, Steps, map_of, members, new_seq, rebuilt, seq_of, value_span
from ....base.wording import listing
from ....schema.shape import Shape
from ...lists import split_list
from ...raw import ParsedFile
from .tree import MARKUP_IN_TEXT

ITEM_TYPE_RENAMES = {"id": "type", "type": "subtype"}  # Its other children become the item's fields as they are.
_ONE_OF = {"classes": "class", "races": "race", "sexes": "sex"}


def normalize_spellings(fields: Map, shape: Shape, parsed: ParsedFile, path: Steps) -> Map:
    if shape.xml_form == "requirements":
        _requirements(fields, parsed, path)
        return fields
    if "protos" in fields:
        protos, spot = fields.take("protos")
        parents = new_seq()
        for proto, at in zip(protos, protos.at, strict=True) if isinstance(protos, Seq) else [(protos, spot)]:
            is_text = isinstance(proto, str)
            names = split_list(proto, at[0], value_span(at), MARKUP_IN_TEXT) if is_text else seq_of(proto, at)
            parents += names
            parents.at += names.at
        parsed.put(fields, ("proto",), parents, spot)
    if shape.xml_form == "item" and "itemType" in fields:
        item_type, spot = fields.take("itemType")
        is_group = isinstance(item_type, Map) and not _is_operator(item_type)
        for key, value, at in members(item_type) if is_group else [("id", item_type, spot)]:
            parsed.put(fields, (ITEM_TYPE_RENAMES.get(key, key),), value, at)
    return fields


def _requirements(fields: Map, parsed: ParsedFile, path: Steps) -> None:
    for key, value in fields.items():
        spot = fields.at[key]
        if key in ("attributes", "skills"):
            fields[key] = _replaced(value, spot, _minimums)
        elif key == "level":
            fields[key] = _minimum(value, spot)
        elif key in ("feats", "spells") and not (isinstance(value, Map) and "$delete" in value):
            fields[key] = map_of("has", value, spot)
    if isinstance(fields.get("classes"), Seq):
        fields["classes"] = _classes(fields, parsed, path)
    for key in [key for key in fields if key in _ONE_OF]:
        parsed.put(fields, (*path, _ONE_OF[key]), *fields.take(key))


def _is_operator(value: Any) -> bool:
    return isinstance(value, Map) and any(key.startswith("$") for key in value)


def _replaced(value: Any, spot: Spot, change: Callable[[Any, Spot], Any]) -> Any:
    """Change a value, or what it is being replaced with."""
    if isinstance(value, Map) and "$replace" in value:
        return map_of("$replace", change(value["$replace"], spot), value.at["$replace"])
    return change(value, spot)


def _minimums(values: Any, _spot: Spot) -> Any:
    if not isinstance(values, Map) or _is_operator(values):
        return values
    return rebuilt(values, [(key, _replaced(value, at, _minimum), at) for key, value, at in members(values)])


def _minimum(value: Any, spot: Spot) -> Any:
    is_number = isinstance(value, str) and re.match(r"[-+.0-9]", value)
    gives_number = isinstance(value, Map) and ("$mod" in value or "$calc" in value)
    return map_of("min", value, spot) if is_number or gives_number else value


def _classes(fields: Map, parsed: ParsedFile, path: Steps) -> Any:
    """<Class> may carry a <Level> and a <OneOf>, which the requirements language says in other ways."""
    written = fields["classes"]
    if len(written) == 1 and isinstance(written[0], Map) and "id" not in written[0]:
        return written[0]  # Further fields, as in <Class><Subclass>.
    classes, levels, dropped = new_seq(), {}, set()
    for _, member, spot in members(written):
        if not isinstance(member, Map) or "id" not in member:
            classes.put(member, spot)
            continue
        classes.put(member["id"], member.at["id"])
        if "level" in member:
            levels[str(member["level"])] = member.at["level"]
        dropped |= member.keys() - {"id", "level", "oneOf"}
        if len(written) > 1 and str(member.get("oneOf")).lower() in ("no", "false"):
            dropped.add("oneOf")
    place, where = at_key(fields.at["classes"]), (*path, "class")
    if levels:
        lowest = min(levels, key=lambda level: (len(level), level))
        parsed.put(fields, (*path, "level"), map_of("min", lowest, levels[lowest]), levels[lowest])
    if len(levels) > 1:
        message = "These classes ask for different levels, but a requirement has one level. The lowest is used."
        hint = "Give them the same level, or make an entry for each class."
        parsed.findings.append(fault(codes.AMBIGUOUS_TEXT, place, message, hint, path=where))
    if dropped:
        message = f"Any one of these classes will do, so their {listing(sorted(dropped), 'and')} is left out."
        parsed.findings.append(fault(codes.AMBIGUOUS_TEXT, place, message, "Keep only <Id> and <Level>.", path=where))
    return classes
