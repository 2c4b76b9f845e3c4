"""Lets libyaml parse what it would refuse or misread, and keeps values and positions those of the saved file.

YAML forbids indenting with tabs because their width is unknown, which does not matter where no line is indented with
spaces. Each tab becomes two spaces and not one, so that a field lines up with the one after "- " on the line above.

libyaml also follows YAML 1.1, which gives a meaning to some characters that are only text in 1.2. It is handed a
private-use character in place of each, and the real one is put back in every value.
"""

import re
from bisect import bisect_left
from dataclasses import replace
from typing import Any

import yaml

from ....base.findings import Place
from ....base.model import Source
from .errors import explain

_INDENT = re.compile(r"^\t+", re.MULTILINE)
_TAB_BEFORE_NOTHING = re.compile(r"^ *+\t[ \t]*+$|^\t[ \t]*+(?=#)", re.MULTILINE)
_SEPARATORS = "\x85\u2028\u2029"
# A separator at either end of a line, or before an indented field, is left to be the line break that it looks like.
_SEPARATOR_IN_TEXT = rf"(?<=[^\n])[{_SEPARATORS}](?![ \t]*+(?:\n|\Z)| ++(?:[\w$-]++:\s|- ))"
_SYMBOL_THAT_STARTS_TEXT = r"(?:(?<=[\[{,])|(?<=[:,-] )|(?<=[\[{] ))[?:](?=[^\s,\[\]{}])"
_MISREAD = re.compile(f"{_SEPARATOR_IN_TEXT}|{_SYMBOL_THAT_STARTS_TEXT}")


def needs_adapting(text: str) -> bool:
    """A quick test for text that libyaml cannot be trusted with even if it finds no error."""
    return _is_indented_with_tabs(text) or any(separator in text for separator in _SEPARATORS)


def _is_indented_with_tabs(text: str) -> bool:
    return "\t" in text and not re.search(r"^ +[^\s#]", text, re.MULTILINE)


class AdaptingLoader:
    """Gives libyaml's events for the adapted text as if for the original. A syntax error is an `Unreadable`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        text = _TAB_BEFORE_NOTHING.sub(lambda found: " " * len(found[0]), source.text)
        self._added: list[int] = []  # Where the second space of each tab is.
        if _is_indented_with_tabs(text):
            tabs = (tab for found in _INDENT.finditer(text) for tab in range(*found.span()))
            self._added = [tab + earlier + 1 for earlier, tab in enumerate(tabs)]
            text = _INDENT.sub(lambda found: "  " * len(found[0]), text)
        self._spaced = Source(source.path, source.name, text)
        used = set(text)
        unused = (chr(code) for code in range(0x10FFFD, 0xFFFFF, -1) if chr(code) not in used)
        stand_ins = dict(zip(f"{_SEPARATORS}?:", unused, strict=False))
        self._originals = {ord(stand_in): character for character, stand_in in stand_ins.items()}
        self._adapted = _MISREAD.sub(lambda found: stand_ins.get(found[0], found[0]), text)
        self._loader: Any = yaml.CSafeLoader(self._adapted)

    def get_event(self) -> Any:
        try:
            event = self._loader.get_event()
        except yaml.YAMLError as error:
            explained = explain(error, self._spaced, self._adapted)
            _, offset, length = explained.finding.place
            start, end = self._original(offset), self._original(offset + length)
            explained.finding = replace(explained.finding, place=Place(self._source, start, end - start))
            raise explained from error
        if event and self._added:
            event.start_mark, event.end_mark = self._mark(event.start_mark), self._mark(event.end_mark)
        if type(event) is yaml.ScalarEvent and not event.value.isascii():
            event.value = event.value.translate(self._originals)
        return event

    def _mark(self, mark: Any) -> yaml.Mark:
        return yaml.Mark("", self._original(mark.index), 0, 0, None, 0)

    def _original(self, offset: int) -> int:
        return offset - bisect_left(self._added, offset)
