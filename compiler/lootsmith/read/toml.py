"""Parses TOML, for the project file. tomllib gives the values but no positions, so a second pass finds those."""

import re
import tomllib
from typing import Any

from ..base import codes
from ..base.findings import Place, Unreadable
from ..base.model import Quoted, Source, Span, Spot, Steps, make_spot, new_map, new_seq

LIST_HINT = "Write its heading in double brackets, as in [[sources]]."
_DEEPEST = 8  # No setting is nested this deep.
_SPACE = re.compile(r"(?:\s++|#[^\n]*+)*+")
_STRING = r"""  "(?:[^"\\]++|\\.)*+"  |  '[^']*+'  """
_KEY = re.compile(rf"{_STRING} | [\w-]+", re.VERBOSE)
_KEY_WITH_SLASH = re.compile(r"[ \t]*+([\w-]++/[\w/-]*+)[ \t]*+=")
_SCALAR = re.compile(
    rf"""
    "{{3}} (?:[^"\\]++ | \\. | "(?!""))*+ "{{3,5}} | '{{3}} .*? '{{3,5}} | {_STRING}
    | [^\s,\]}}#]++ (?:[ ][0-9][^\s,\]}}#]*+)?  # A date and a time may have a space between them.
    """,
    re.VERBOSE | re.DOTALL,
)


def parse_toml(source: Source) -> Any:
    """The file's top table as a format's parser would give it: a `Map`, with each scalar as text."""
    try:
        return _with_spots(tomllib.loads(source.text), (), _Scanner(source).scan())
    except (ValueError, RecursionError) as error:
        reason, _, where = str(error).partition(" (at ")
        line, column = [*map(int, re.findall(r"\d+", where)), source.text.count("\n") + 1, 1][:2]
        hint = 'Write each setting once, as name = "text", under a heading such as [kinds.quests].'
        if key := _KEY_WITH_SLASH.match(source.text, source.offset(line, 1)):
            hint = f'A name with a slash needs quotes. Write "{key[1]}".'
        place = Place(source, source.offset(line, column))
        raise Unreadable(codes.SYNTAX, place, f"This is not valid TOML: {reason}.", hint) from error


def _with_spots(value: Any, path: Steps, spots: dict[Steps, Spot]) -> Any:
    if isinstance(value, dict) and len(path) < _DEEPEST:
        mapping = new_map()
        for key, inner in value.items():
            mapping.put(key, _with_spots(inner, (*path, key), spots), spots[*path, key])
        return mapping
    if isinstance(value, list) and len(path) < _DEEPEST:
        sequence = new_seq()
        for index, inner in enumerate(value):
            sequence.put(_with_spots(inner, (*path, index), spots), spots[*path, index])
        return sequence
    return Quoted(value) if isinstance(value, str) else str(value).lower()


class _Scanner:
    """Finds the spot of each value in text that tomllib has accepted. A table's is its name, where first written."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._offset = 0
        self._spots: dict[Steps, Spot] = {}
        self._last_index: dict[Steps, int] = {}  # For each array of tables.

    def scan(self) -> dict[Steps, Spot]:
        table: Steps = ()
        while self._skip_space() < len(self._source.text):
            if self._accept("[["):
                array, span = self._dotted_key(())
                self._last_index[array] = index = self._last_index.get(array, -1) + 1
                table = (*array, index)
                self._spots[table] = make_spot(self._source, span)
                self._accept("]]")
            elif self._accept("["):
                table, _ = self._dotted_key(())
                self._accept("]")
            else:
                self._pair(table)
        return self._spots

    def _pair(self, table: Steps) -> None:
        path, span = self._dotted_key(table)
        self._accept("=")
        self._spots[path] = make_spot(self._source, span, self._value(path))

    def _dotted_key(self, path: Steps) -> tuple[Steps, Span]:
        """The path that it names, and the span of its last part."""
        while True:
            found = self._match(_KEY)
            (key,) = tomllib.loads(f"{found[0]} = 0")
            path = (*path, key)
            self._spots.setdefault(path, make_spot(self._source, found.span()))
            if not self._accept("."):
                return path, found.span()
            if path in self._last_index:
                path = (*path, self._last_index[path])

    def _value(self, path: Steps) -> Span:
        start = self._skip_space()
        if self._accept("["):
            index = 0
            while not self._accept("]"):
                self._spots[*path, index] = make_spot(self._source, self._value((*path, index)))
                self._accept(",")
                index += 1
        elif self._accept("{"):
            while not self._accept("}"):
                self._pair(path)
                self._accept(",")
        else:
            self._match(_SCALAR)
        return start, self._offset

    def _accept(self, text: str) -> bool:
        """Step over this text, if it comes next."""
        is_next = self._source.text.startswith(text, self._skip_space())
        if is_next:
            self._offset += len(text)
        return is_next

    def _skip_space(self) -> int:
        space = _SPACE.match(self._source.text, self._offset)
        self._offset = space.end() if space else self._offset
        return self._offset

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self._source.text, self._skip_space())
        assert found is not None  # The text is valid TOML.
        self._offset = found.end()
        return found
