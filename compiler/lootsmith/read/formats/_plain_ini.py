"""Reads existing INI as it is: names keep their dots, a name that repeats is a list, and a line may lack a value."""

import re

from ...base.model import Map, Quoted, Source, Spot, make_spot, new_map
from ..existing.values import bare_text
from ..raw import Document, ParsedFile, Repeated

_LINE = re.compile(r"(?m)^[^\S\n]*+(?![;#]|//)(\S.*)")
_SECTION = re.compile(r"\[\s*(.*?)\s*\]\s*(?:(?:[;#]|//).*)?")
_FIELD = re.compile(r"([^=]++)=\s*+(.*)|([^:]++):\s*+(.*)|([A-Z]++) ++(\S++)$|(.*)()")
_VALUE = re.compile(r'"([^"]*+)"\s*+(?:[;#].*)?$|(?:(?!^;|\s;|\s#\s).)*+')


def plain_ini(source: Source) -> ParsedFile:
    sections = fields = new_map()
    for line in _LINE.finditer(source.text):
        text, start = line[1].rstrip(), line.start(1)
        if section := _SECTION.fullmatch(text):
            fields = new_map()
            _add(sections, section[1], fields, make_spot(source, (start + section.start(1), start + section.end(1))))
        elif (field := _FIELD.fullmatch(text)) and field.lastindex and (value := _VALUE.match(field[field.lastindex])):
            key, at = field[field.lastindex - 1].strip(), start + field.start(field.lastindex)
            written = value[0].rstrip() if value[1] is None else f'"{value[1]}"'
            spot = make_spot(source, (start, start + len(key)), (at, at + len(written)))
            _add(fields, key, bare_text(written) if value[1] is None else Quoted(value[1]), spot)
    return ParsedFile(document=Document(sections, make_spot(source, (0, 0)), None))


def _add(holder: Map, key: str, value: object, spot: Spot) -> None:
    if key not in holder:
        holder.put(key, value, spot)
        return
    if type(holder[key]) is not Repeated:
        several = Repeated([holder[key]])
        several.at = [holder.at[key]]
        holder[key] = several
    holder[key].put(value, spot)
