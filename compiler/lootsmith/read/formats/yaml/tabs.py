"""Lets libyaml parse a file that is indented with tabs, and keeps positions those of the file as it was saved.

YAML forbids tabs because their width is unknown, which does not matter where no line is indented with spaces. Each tab
becomes two spaces and not one, so that a field lines up with the one after "- " on the line above.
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


def is_indented_with_tabs(text: str) -> bool:
    return "\t" in text and not re.search(r"^ +[^\s#]", text, re.MULTILINE)


class TabExpandingLoader:
    """Gives libyaml's events and errors for the text with its tabs expanded, at their offsets in the original."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._expanded = Source(source.path, source.name, _INDENT.sub(lambda found: "  " * len(found[0]), source.text))
        tabs = (tab for found in _INDENT.finditer(source.text) for tab in range(*found.span()))
        self._added = [tab + earlier + 1 for earlier, tab in enumerate(tabs)]  # Where each second space is.
        self._loader: Any = yaml.CSafeLoader(self._expanded.text)

    def get_event(self) -> Any:
        try:
            event = self._loader.get_event()
        except yaml.YAMLError as error:
            explained = explain(error, self._expanded)
            _, offset, length = explained.finding.place
            start, end = self._original(offset), self._original(offset + length)
            explained.finding = replace(explained.finding, place=Place(self._source, start, end - start))
            raise explained from error
        if event:
            event.start_mark, event.end_mark = self._mark(event.start_mark), self._mark(event.end_mark)
        return event

    def _mark(self, mark: Any) -> yaml.Mark:
        return yaml.Mark("", self._original(mark.index), 0, 0, None, 0)

    def _original(self, offset: int) -> int:
        return offset - bisect_left(self._added, offset)
