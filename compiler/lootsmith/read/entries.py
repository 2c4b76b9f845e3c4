"""Makes an `Entry` from a record: finds its id, takes out its inheritance fields, and coerces the rest."""

from pathlib import PurePath
from typing import Any

from ..base import codes
from ..base.findings import Finding, Note, at_key, at_value, fault
from ..base.model import (
    Entry,
    Family,
    Map,
    Name,
    Operation,
    Pending,
    Seq,
    Spot,
    key_span,
    make_spot,
    members,
    new_map,
    value_span,
)
from ..base.names import fold, noun
from ..base.suggest import Speller
from ..base.wording import colon_hint, quote, shown
from ..project.settings import RecordSource
from ..schema.kinds import Kind
from ..schema.scalars import coerce_scalar
from ..schema.shape import BOOLEAN
from .coerce import Coercer
from .formats import format_of
from .misnested import misnested_entries
from .raw import Record
from .suspect_values import plus_signs

_TREE = RecordSource(files=())


def make_entry(record: Record, kind: Kind, findings: list[Finding], convention: RecordSource | None) -> Entry | None:
    """None for a record that is empty or cannot be an entry. `convention` is given for a file under [[sources]]."""
    keys, source, start = convention or _TREE, record.spot[0], record.spot[1]
    if record.value and not isinstance(record.value, Map):
        source.begin_entry(start, kind.name, record.key or "")
        findings.append(_not_a_mapping(record, kind))
        return None
    raw = new_map(record.value or None)
    name = _take_id(record, raw, keys.id_key, kind, findings)
    source.begin_entry(start, kind.name, name.text if name else "")
    if name is None:
        return None
    entry_id, spot = name
    parents = _names(*raw.take(keys.proto_key), keys.proto_key, findings) if keys.proto_key in raw else None
    abstract = _flag(*raw.take(keys.abstract_key), keys.abstract_key, findings) if keys.abstract_key in raw else None
    family = _family(raw, entry_id, findings) if convention is None and "variants" in raw else None
    if convention is None and not raw.keys() <= kind.shape.fields.keys():
        findings += misnested_entries(raw, kind, has_ids_as_keys=record.key is not None)
    if parents:
        findings += plus_signs(raw, kind.shape)
    coercer = Coercer(findings, kind.closed, is_foreign=convention is not None)
    fields = coercer.mapping(raw, kind.shape if convention else kind.tree_shape, spot, ())
    if not isinstance(fields, Map):
        if isinstance(fields, Pending):
            hint = "Put it on one field, such as cost: {$mod: 5}."
            findings.append(
                fault(codes.INVALID_OPERATOR, at_key(spot), "An operator cannot work on a whole entry.", hint)
            )
        fields = new_map()
    if kind.name == "items":
        _sync_handedness(fields, findings)
    return Entry(kind.name, entry_id, spot, fields, parents, abstract, coercer.found_operator, family)


def _not_a_mapping(record: Record, kind: Kind) -> Finding:
    subject = "An entry" if record.key is None else quote(record.key)
    hint = f"Write each {noun(kind.name)}'s id at the start of a line, with a colon, and indent its fields below it."
    written_in = format_of(PurePath(record.spot[0].name))
    hint = (written_in and written_in.entry_hint) or hint
    if record.key and isinstance(record.value, Seq) and isinstance(record.value[0], Map):
        hint = f"If the list holds the entries, make it the whole file, with no {quote(record.key)} around it."
    message = f"{subject} must be a group of fields, but it is {shown(record.value)}."
    if type(record.value) is str and (add_space := colon_hint(record.value)):
        return fault(codes.INVALID_VALUE, at_value(record.spot), message, add_space)
    return fault(codes.INVALID_VALUE, at_key(record.spot), message, hint)


def _take_id(record: Record, raw: Map, id_key: str, kind: Kind, findings: list[Finding]) -> Name | None:
    written, spot = raw.take(id_key) if id_key in raw else (record.key, record.spot)
    if record.key is not None and written != record.key:
        message = f"This entry's id is {quote(record.key)}, but its {id_key} field says {shown(written)}."
        findings.append(
            fault(codes.INVALID_VALUE, at_value(spot), message, f"Delete the {id_key} field.", path=(id_key,))
        )
    if record.key is not None:
        written, spot = record.key, record.spot
    if isinstance(written, str) and written.strip():
        return Name(str(written), make_spot(spot[0], value_span(spot) if record.key is None else key_span(spot)))
    if raw or written:
        message = f"This {noun(kind.name)} has no {id_key}, so it is left out."
        hint = "Give it an id: one word that no other entry of its kind has."
        hint += " If another field holds it, name that as id_key under [[sources]] in lootsmith.toml."
        findings.append(fault(codes.MISSING_FIELD, at_key(record.spot), message, hint, path=(id_key,)))
    return None


def _names(value: Any, spot: Spot, field: str, findings: list[Finding]) -> tuple[Name, ...]:
    names = []
    for member, at in zip(value, value.at, strict=True) if isinstance(value, Seq) else [(value, spot)]:
        if isinstance(member, str) and member:
            names.append(Name(str(member), at))
        elif member:
            message = f"{quote(field)} must be an id or a list of ids, but this is {shown(member)}."
            findings.append(
                fault(codes.INVALID_VALUE, at_value(at), message, 'Write it like ["@a", "@b"].', path=(field,))
            )
    return tuple(names)


def _flag(value: Any, spot: Spot, field: str, findings: list[Finding]) -> bool | None:
    flag = coerce_scalar(value, BOOLEAN) if isinstance(value, str) else value
    if isinstance(flag, bool):
        return flag
    message = f"{quote(field)} must be true or false, but it is {shown(value)}."
    findings.append(fault(codes.INVALID_VALUE, at_value(spot), message, "Write true or false.", path=(field,)))
    return None


def _family(raw: Map, entry_id: str, findings: list[Finding]) -> Family | None:
    """Take out the entry's `variants`. None where that is a game's own field of the same name."""
    variants = raw["variants"]
    has_axes = isinstance(variants, Map) and len(variants) > 0
    names_prototypes = has_axes and all(
        isinstance(row, Seq) and row and str(row[0])[:1] == "@" for row in variants.values()
    )
    if "{" not in entry_id and not names_prototypes:
        return None
    _, spot = raw.take("variants")
    left_out = _names(*raw.take("except"), "except", findings) if "except" in raw else ()
    if typo := Speller(raw).nearest("except", surely=True):
        message, hint = f"{quote(typo)} is not a known field.", "Did you mean 'except'?"
        findings.append(fault(codes.UNKNOWN_FIELD, at_key(raw.at[typo]), message, hint, path=(typo,)))
    if not has_axes:
        message = f"'variants' must give the choices for each {{name}} in the id, but it is {shown(variants)}."
        findings.append(
            fault(codes.INVALID_VARIANTS, at_key(spot), message, 'Write it like {metal: ["@iron", "@steel"]}.')
        )
        return Family({}, ())
    return Family({axis: _names(row, at, axis, findings) for axis, row, at in members(variants)}, left_out)


def _sync_handedness(fields: Map, findings: list[Finding]) -> None:
    """Make `handedness` and `isTwoHanded` each set the other, before inheritance, so that a child overrides both."""
    if "handedness" not in fields and "isTwoHanded" not in fields:
        return
    hands, both = _replacement(fields.get("handedness")), _replacement(fields.get("isTwoHanded"))
    if "isTwoHanded" not in fields and isinstance(hands, str | Pending):
        fields.put(
            "isTwoHanded", hands if isinstance(hands, Pending) else hands == "twohanded", fields.at["handedness"]
        )
    elif "handedness" not in fields and isinstance(both, bool | Pending):
        value = both if isinstance(both, Pending) else "twohanded" if both else "onehanded"
        fields.put("handedness", value, fields.at["isTwoHanded"])
    elif isinstance(hands, str) and isinstance(both, bool) and both != (fold(hands) == "twohanded"):
        message = f"'isTwoHanded' is {shown(both)}, but 'handedness' is {shown(hands)}."
        note = Note(at_value(fields.at["handedness"]), "The handedness is set here.")
        place, hint = at_value(fields.at["isTwoHanded"]), "Delete one of the two. Each sets the other."
        findings.append(fault(codes.INVALID_VALUE, place, message, hint, path=("isTwoHanded",), notes=[note]))
        fields["isTwoHanded"] = not both


def _replacement(value: Any) -> Any:
    match value:
        case Pending(operations=[Operation(name="$replace", argument=argument)]):
            return argument
    return value
