"""Works out a record's kind and ids from the fields and places that `kind_key` and `id_key` name."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from ...base import codes, limits
from ...base.field_paths import KEY, field_at
from ...base.findings import Unreadable, at_value
from ...base.model import Map, Name, Seq, Spot, key_span, make_spot, members, value_span
from ...base.names import fold, singular
from ...base.sheets import Sheet
from ...project.settings import Project
from ...schema.kinds import builtin_kinds, kind_name_fault
from .records import Located

GROUP, FILE, PATH, NUMBER = "$group", "$file", "$path", "$number"
RANGE, TOGETHER = "..", "+"

_UNNAMED_SHEET = re.compile(r"(?:Sheet|Tabelle|Feuil|Feuille|Hoja|Foglio|Planilha|Лист|工作表|シート) ?([0-9]*)")
_WHOLE = re.compile(r"-?[0-9]{1,15}")
_BOTH_ENDS = re.compile(r"([0-9]{1,15}) *(?:-|\.\.) *([0-9]{1,15})")


def part_of(record: Located, fields: Map, number: int, key: str, kind: str) -> tuple[Any, Spot] | None:
    """The value of a field, or of one of the names for where the record stands."""
    if key[:1] != "$" or key in fields:
        return field_at(fields, key)
    text = place_of(record, number, key, kind)
    return (text, make_spot(record.spot[0], key_span(record.spot))) if text else None


def place_of(record: Located, number: int, key: str, kind: str) -> str | None:
    source = record.spot[0]
    if key == FILE:
        stem = _path(source.name, "").rpartition("/")[2]
        sheet = source.name_of_sheet if isinstance(source, Sheet) and source.number else stem
        unnamed = _UNNAMED_SHEET.fullmatch(sheet) if sheet != stem else None
        return sheet if not unnamed else stem if unnamed[1] in ("", "1") else f"{stem}_{unnamed[1]}"
    if key == PATH:
        return _path(source.name, kind)
    return {KEY: record.key, GROUP: record.group or record.key, NUMBER: str(number)}.get(key)


@lru_cache(256)
def _path(file: str, kind: str) -> str:
    """A file's path without its ending, from inside the folder that is named for its kind, if there is one."""
    parts = PurePosixPath(file).with_suffix("").parts
    start = next((at for at, part in enumerate(parts[:-1], 1) if fold(own_kind_name(part)) == fold(kind)), 0)
    return "/".join(parts[start:])


def ids_of(record: Located, fields: Map, number: int, choices: tuple[str, ...], kind: str) -> list[Name]:
    """By the first of the choices that the record has. A range or a list gives several ids."""
    for choice in choices:
        keys = [choice] if choice in fields else choice.split(RANGE if RANGE in choice else TOGETHER)
        parts = [part for key in keys if (part := part_of(record, fields, number, key, kind))]
        if len(keys) == 1 and parts and isinstance(parts[0][0], Seq):
            parts = [(each, at) for _, each, at in members(parts[0][0])]
            if names := [_name(each, at) for each, at in parts if _is_word(each)]:
                return names
        if parts and all(_is_word(text) for text, _ in parts):
            name = _name("-".join([text for text, _ in parts]), parts[0][1])
            return _range(name, [text for text, _ in parts]) if RANGE in choice else [name]
    return []


@lru_cache(4096)
def own_kind_name(word: str) -> str:
    """A name for a game's own kind that a bundle can have, and that is none of ours."""
    name = re.sub(r"[^\w-]+", "_", word).strip("_-")[:60] or "record"
    if fold(name) in map(fold, builtin_kinds(with_game=True)):
        return singular(name.lower() if name.isupper() else name)
    return f"{name}_" if kind_name_fault(name) else name


def kind_named(word: str, project: Project) -> str:
    if word in project.kind_aliases:
        return project.kind_aliases[word]
    name = own_kind_name(word)
    return name if name in project.kinds else project.kind_names.find(name) or name


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _name(text: str, spot: Spot) -> Name:
    return Name(str(text), make_spot(spot[0], value_span(spot)))


def _range(name: Name, ends: list[str]) -> list[Name]:
    if len(ends) == 1 and (both := _BOTH_ENDS.fullmatch(ends[0])):
        ends = list(both.groups())
    if len(ends) != 2 or not all(map(_WHOLE.fullmatch, ends)) or int(ends[0]) > int(ends[1]):
        return [name]
    numbers = range(int(ends[0]), int(ends[1]) + 1)
    if len(numbers) > limits.VARIANTS:
        raise too_many_ids(name)
    return [Name(str(number), name.spot) for number in numbers]


def too_many_ids(name: Name) -> Unreadable:
    message = f"The ranges of ids in this file make more than {limits.VARIANTS:,} entries."
    return Unreadable(codes.LIMIT, at_value(name.spot), message, "Check the two ends of this range.")
