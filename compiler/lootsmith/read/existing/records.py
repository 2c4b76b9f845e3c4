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
        yield from _inside(document.value, document.name, (), wanted, skipped, findings)


def named_members(holder: Map | Seq) -> Iterator[tuple[str | None, Any, Spot]]:
    """Each member with its key, if it has one. A key that is written several times comes once for each."""
    for key, value, spot in members(holder):
        if type(value) is Repeated:
            yield from ((key, each, at) for each, at in zip(value, value.at, strict=True))
        else:
            yield (key if isinstance(key, str) else None), value, spot


def _inside(
    holder: Map | Seq, group: str | None, path: Path, wanted: list[Path], skipped: list[Path], findings: list[Finding]
) -> Iterator[Located]:
    for key, value, spot in named_members(holder):
        skips = [each[1:] for each in skipped if each[:1] in ((key,), (ANY_MEMBER,))]
        if () in skips or (value is None and key is None):
            continue
        named = [each[1:] for each in wanted if each[0] == key]
        rests = named or [each[1:] for each in wanted if each[0] == ANY_MEMBER]
        if () in named and type(value) is Seq:
            rests = [(ANY_MEMBER,)]
        here = (*path, key or ANY_MEMBER)
        if () in rests:
            yield Located(value, spot, key, group, key is not None and not named)
        elif rests and isinstance(value, Map | Seq):
            yield from _inside(value, key or group, here, rests, skips, findings)
        elif value is not None and not (rests and value == ""):
            message = f"{quote(join_path(here))} is in no record, so it is left out."
            hint = "Move it into the record that it belongs to, or list it under records or skip in lootsmith.toml."
            findings.append(fault(codes.STRAY_TEXT, at_key(spot), message, hint))
