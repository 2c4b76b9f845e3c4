"""Finds the quote that was left open. YAML ends it at the next quote, so libyaml's error is often far below it."""

import re
from collections.abc import Iterator

import yaml

_LEAD = re.compile(r"[ \t]*+(?:- ++)*+")
_FIELD_OR_MEMBER = re.compile(r"""\n([ \t]*+)(?:- |["']?[\w$@{][^\s:]*+:(?:\s|$))""")
_QUOTED = re.compile(r"""["](?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+'""", re.DOTALL)
_AFTER_A_QUOTE = " \t\n,:]}"
_RESCANS = 3


def takes_in_fields(text: str, start: int, end: int) -> bool:
    """Whether quoted text runs on into a field or a list member. Its own further lines would be indented more."""
    if text.find("\n", start, end) < 0:
        return False
    line = text.rfind("\n", 0, start) + 1
    lead = _LEAD.match(text, line)
    assert lead is not None  # The pattern also matches nothing.
    column = lead.end() - line - (lead.end() == start)  # A text that starts its line may go on right below itself.
    return any(len(found[1]) <= column for found in _FIELD_OR_MEMBER.finditer(text, start, end))


def open_quote(text: str, error_offset: int) -> int | None:
    """The offset of the first quote before an error that was not closed where its text ends."""
    for start in sorted(set(_opening_quotes(text[:error_offset]))):
        quoted = _QUOTED.match(text, start)
        end = quoted.end() if quoted else len(text)
        if takes_in_fields(text, start, end) or _ends_at_an_opening_quote(text, start, end):
            return start
    return None


def _ends_at_an_opening_quote(text: str, start: int, end: int) -> bool:
    if text[end : end + 1] in _AFTER_A_QUOTE:
        return False
    line_end = text.find("\n", end)
    written = text[start:line_end] if line_end >= 0 else text[start:]
    return written.replace('\\"', "").count(text[start]) % 2 == 1


def _opening_quotes(text: str) -> Iterator[int]:
    for _ in range(_RESCANS):
        try:
            for token in yaml.scan(text, Loader=yaml.CSafeLoader):
                if type(token) is yaml.ScalarToken and token.style in ("'", '"'):
                    yield token.start_mark.index
            return
        except yaml.MarkedYAMLError as error:
            # libyaml holds back the tokens of a line until it has read all of it, so scan again up to the error.
            stop = error.context_mark.index if error.context_mark else 0
            if text[stop : stop + 1] in ("'", '"'):
                yield stop
            text = text[:stop]
