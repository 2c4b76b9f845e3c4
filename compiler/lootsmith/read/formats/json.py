"""Reads JSON, with comments and trailing commas. The json module gives no positions and hides duplicate keys."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from sys import intern
from typing import Any

from ...base import codes, limits
from ...base.findings import Place, Unreadable
from ...base.model import Map, Quoted, Source, Span, Spot, Steps, new_map, new_seq
from ...base.wording import quote
from ...host.paths import BASELINE_MARK
from ..raw import ParsedFile, Record
from . import Format

_TOKEN = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+("(?:[^"\\\n]++|\\.)*+"|[{}\[\]:,]|[^\s{}\[\]:,"/]++|.|\Z)""", re.DOTALL
)
_LITERAL = re.compile(r"true|false|-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
# A field whose value is a number, a boolean or text with no backslash, where nothing unusual stands around it.
_SIMPLE_FIELD = re.compile(
    rf"""(?:\s*+,\s*+)?("[^"\\\n]*+")\s*+:\s*+("[^"\\\n]*+"|{_LITERAL.pattern})(?=\s*+(?:}}|,\s*+"))"""
)
_NOT_FINITE = {"NaN": ".nan", "Infinity": ".inf", "-Infinity": "-.inf"}  # To the spellings that typing refuses.
_ENDS_LIKE_A_GAP = re.compile(r'[:,\[{] {0,8}"$')  # What stands between two texts.
_DECIMAL_COMMA = re.compile(r",[0-9]+")


def parse_json(source: Source) -> ParsedFile:
    return _Reader(source).read()


def _is_content(path: Path) -> bool:
    """A baseline may be kept beside the content. A file that cannot be opened is reported when it is read."""
    with suppress(OSError), path.open("rb") as file:
        return BASELINE_MARK not in file.read(64)
    return True


FORMAT = Format(
    "JSON",
    (".json", ".jsonc"),
    lambda source, _context: parse_json(source),
    list_hint="Put its members between [ and ].",
    entry_hint='Write each entry as "id": { its fields }. A comment starts with //.',
    ignored_names=("*.schema.json", "*.schema.jsonc"),
    is_content=_is_content,
)


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._parsed = ParsedFile()
        self._token, self._offset, self._end = "", 0, 0
        self._previous_start = self._previous_end = 0
        self._advance()

    def read(self) -> ParsedFile:
        if self._token in ("{", "["):
            for is_field in self._members():
                key_span = (self._offset, self._end) if is_field else None
                self._parsed.records.append(Record(self._key() if is_field else None, *self._member((), key_span)))
        elif self._token:
            self._parsed.records.append(Record(None, *self._member((), None)))
        if self._token:
            raise self._error("There is more after the last bracket.", "Put every entry inside one pair of { }.")
        return self._parsed

    def _advance(self) -> None:
        found = _TOKEN.match(self._source.text, self._end)
        assert found is not None  # The pattern ends by taking any character, or none.
        self._token, self._previous_start, self._previous_end = found[1], self._offset, self._end
        self._offset, self._end = found.span(1)

    def _error(self, message: str, hint: str, offset: int | None = None) -> Unreadable:
        """An error at the current token, or else at the one character at `offset`."""
        if offset is None and (cause := self._earlier_cause()):
            return cause
        start, length = (self._offset, self._end - self._offset) if offset is None else (offset, 1)
        return Unreadable(codes.SYNTAX, Place(self._source, start, length), message, hint)

    def _earlier_cause(self) -> Unreadable | None:
        """An unclosed comment or quote, which shows only as a token that does not fit."""
        text = self._source.text
        if text.startswith("/*", self._offset):
            return self._error("This comment is never closed.", "End it with */.", self._offset)
        if self._offset != self._previous_end or text[self._previous_start] != '"' or self._token in "{}[]:,":
            return None
        if _ENDS_LIKE_A_GAP.search(text, self._previous_start, self._previous_end):
            return self._error("This quote is never closed.", "Add the closing quote.", self._previous_start)
        if self._token[0] == '"':
            return None
        return self._error("This quote ends the text early.", 'Inside a text, write \\" for a quote.', self._offset - 1)

    def _members(self) -> Iterator[bool]:
        """Step through an object or array, saying whether each member has a key. The caller reads the member."""
        opening, opened_at = self._token, self._offset
        closing = "}" if opening == "{" else "]"
        self._advance()
        while self._token != closing:
            if not self._token or (opening == "[" and self._token == "}"):
                raise self._error(f"This {opening} is never closed.", f"Add the missing {closing}.", opened_at)
            yield opening == "{"
            if self._token == ",":
                self._advance()
            elif opening == "[" and self._token == ":":  # The field after the list has been taken for a member.
                raise self._error("This [ is not closed before the next field.", "Add the missing ].", opened_at)
            elif self._token not in (closing, "}", ""):
                raise self._error(f"A comma or {closing} is missing before this.", "Put a comma between members.")
        self._advance()

    def _key(self) -> str:
        if not self._token.startswith('"'):
            raise self._error("A name in double quotes belongs here.", 'Write a field as "name": value.')
        key = intern(self._text())
        if self._token != ":":
            raise self._error(f"A colon is missing after {quote(key)}.", 'Write a field as "name": value.')
        self._advance()
        return key

    def _member(self, path: Steps, key_span: Span | None) -> tuple[Any, Spot]:
        """Read the value that comes next, with its spot."""
        start = self._offset
        value = self._value(path, key_span is not None)
        end = self._previous_end
        key_start, key_end = key_span or (start, end)
        return value, (self._source, key_start, start, key_end - key_start, end - start)

    def _value(self, path: Steps, is_field: bool) -> Any:
        if len(path) >= limits.NESTING:
            raise limits.too_deep(Place(self._source, self._offset, self._end - self._offset))
        token = self._token
        if token == "{":
            mapping = new_map()
            for _ in self._members():
                if not (len(path) + 1 < limits.NESTING and self._token != "," and self._simple_fields(mapping)):
                    key_span = self._offset, self._end
                    inner = (*path, self._key())
                    self._parsed.put(mapping, inner, *self._member(inner, key_span))
            return mapping
        if token == "[":
            sequence = new_seq()
            for _ in self._members():
                sequence.put(*self._member((*path, len(sequence)), None))
            return sequence
        if token.startswith('"'):
            return Quoted(self._text())
        if not (token == "null" or token in _NOT_FINITE or _LITERAL.fullmatch(token)):
            hint = "Text goes in double quotes. A number is written like 3 or -0.5, and the rest are true and false."
            raise self._error(f"{quote(token)} is not a JSON value." if token else "A value is missing.", hint)
        if is_field and (fraction := _DECIMAL_COMMA.match(self._source.text, self._end)):
            token, self._end = token + fraction[0], fraction.end()
            hint = f"Write {token.replace(',', '.')}, with a point."
            raise self._error(f"{quote(token)} has a decimal comma, which JSON does not allow.", hint)
        self._advance()
        return None if token == "null" else _NOT_FINITE.get(token, token)

    def _simple_fields(self, mapping: Map) -> bool:
        """Read any simple fields that come next. Most are, and a token at a time takes three times as long."""
        source, spots, end = self._source, mapping.at, self._offset
        while (found := _SIMPLE_FIELD.match(source.text, end)) and (key := intern(found[1][1:-1])) not in spots:
            value, key_start, (start, end) = found[2], found.start(1), found.span(2)
            mapping[key] = Quoted(value[1:-1]) if value[0] == '"' else value
            spots[key] = source, key_start, start, len(key) + 2, end - start
        if end == self._offset:
            return False
        self._offset, self._end = start, end
        self._advance()
        return True

    def _text(self) -> str:
        if self._token == '"':
            raise self._error("This quote is not closed on its line.", "Close it. Write a line break as \\n.")
        text = self._token[1:-1]
        if "\\" in text:
            try:
                text = json.loads(self._token, strict=False)
                text.encode()
            except UnicodeEncodeError as error:
                raise self._error("This text has half of a \\u pair.", "Paste the character itself.") from error
            except json.JSONDecodeError as error:
                message = "A backslash in JSON starts a code, and this is not one."
                raise self._error(message, "Write \\\\ for a backslash.", self._offset + error.pos) from error
        self._advance()
        return text
