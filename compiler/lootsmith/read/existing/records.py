"""Finds the records in a file's tree of values, by the paths in `records` and `skip`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...base import codes
from ...base.field_paths import ANY_MEMBER, Path, join_path, split_path
from ...base.findings import Finding, at_key, fault
from ...base.model import Map, Seq, Source, Spot, make_spot, members, new_map, new_seq
from ...base.wording import quote
from ...project.settings import RecordSource
from ..raw import Document, ParsedFile, Repeated


class Located(NamedTuple):
    """A record, with the names that it stands under."""

    value: Any
    spot: Spot
    key: str | None  # Its key in a mapping, its INI section or its XML element's name.
    group: str | None  # The name of what holds it.
    is_key_data: bool  # Whether a wildcard matched the key, so that nothing else says what it was.


def documents(parsed: ParsedFile, source: Source) -> list[Document]:
    """A file's trees. In YAML, a first key that comes again after `---` starts another."""
    if parsed.document:
        return [parsed.document]
    made: list[Document] = []
    tree: Any = None
    end = 0
    for key, value, spot in parsed.records:
        is_other_type = tree is None or (key is None) != (type(tree) is Seq)
        if is_other_type or (key is not None and "\n---" in source.text[end : spot[1]]):
            tree = new_seq() if key is None else new_map()
            made.append(Document(tree, make_spot(source, (spot[1], spot[1] + spot[3])), None))
        if key is None:
            tree.put(value, spot)
        elif key != "$schema":
            parsed.put(tree, (key,), value, spot)
        end = spot[2] + spot[4]
    return made


def locate(document: Document, settings: RecordSource, findings: list[Finding]) -> Iterator[Located]:
    """Whatever is neither in a record nor skipped is reported."""
    wanted = [split_path(each) for each in settings.records]
    if () in wanted:
        yield Located(document.value, document.spot, document.name, None, False)
    else:
        skipped = [split_path(each) for each in settings.skip]
        yield from _inside(_Holder(document.value, document.name, ()), wanted, skipped, findings)


def named_members(holder: Map | Seq) -> Iterator[tuple[str | None, Any, Spot]]:
    """Each member with its key, if it has one. A key that is written several times comes once for each."""
    for key, value, spot in members(holder):
        if type(value) is Repeated:
            yield from ((key, each, at) for each, at in zip(value, value.at, strict=True))
        else:
            yield (key if isinstance(key, str) else None), value, spot


def is_plain_value(value: Any) -> bool:
    """Whether it is a scalar or a list of them, and so can hold no record."""
    return type(value) is not Map and not (
        isinstance(value, Seq) and any(isinstance(each, Map | Seq) for each in value)
    )


class _Holder(NamedTuple):
    value: Map | Seq
    name: str | None
    path: Path
    shared: tuple[tuple[str, Any, Spot], ...] = ()  # What the groups around it say of all their records.


def _inside(holder: _Holder, wanted: list[Path], skipped: list[Path], findings: list[Finding]) -> Iterator[Located]:
    rows, plain, strays = [], [], []
    for key, value, spot in named_members(holder.value):
        skips = [each[1:] for each in skipped if each[:1] in ((key,), (ANY_MEMBER,))]
        if () in skips or (value is None and key is None):
            continue
        named = [each[1:] for each in wanted if each[0] == key]
        rests = named or [each[1:] for each in wanted if each[0] == ANY_MEMBER]
        if () in named and type(value) is Seq:
            rests = [(ANY_MEMBER,)]
        if () in rests or (rests and isinstance(value, Map | Seq)):
            rows.append((key, value, spot, rests, skips, key is not None and not named))
        elif holder.path and key is not None and is_plain_value(value):
            plain.append((key, value, spot))
        elif value is not None and not (rests and value == ""):
            strays.append((key, spot))
    for key, spot in strays if rows else [*strays, *((key, spot) for key, _, spot in plain)]:
        message = f"{quote(join_path([*holder.path, key or ANY_MEMBER]))} is in no record, so it is left out."
        hint = "Move it into the record that it belongs to, or list it under records or skip in lootsmith.toml."
        findings.append(fault(codes.STRAY_TEXT, at_key(spot), message, hint))
    shared = (*plain, *holder.shared)
    for key, value, spot, rests, skips, is_key_data in rows:
        if () in rests:
            yield Located(_with_shared(value, shared), spot, key, holder.name, is_key_data)
        else:
            inner = _Holder(value, key or holder.name, (*holder.path, key or ANY_MEMBER), shared)
            yield from _inside(inner, rests, skips, findings)


def _with_shared(value: Any, shared: tuple[tuple[str, Any, Spot], ...]) -> Any:
    """A group's own id or name, and any field that the record has too, gets a _ before it."""
    if not shared or type(value) is not Map:
        return value
    made = new_map(value)
    for key, inner, spot in shared:
        put_beside(made, f"_{key}" if key.lower() in ("id", "name") else key, inner, spot)
    return made


def put_beside(fields: Map, key: str, value: Any, spot: Spot) -> None:
    """Add a field and replace none: the key gets a _ before it until it is free."""
    while key in fields:
        key = f"_{key}"
    fields.put(key, value, spot)
