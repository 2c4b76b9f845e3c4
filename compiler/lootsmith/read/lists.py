"""Splits a list that is written as text with commas, which is how INI and short XML elements write one."""

import re

from ..base.model import Quoted, Seq, Source, Span, make_spot, new_seq, seq_of

_ONE_WORD = re.compile(r"[@\w-]+")
_MEMBER = re.compile(r"""("[^"]*+"|'[^']*+')(?=\s*+(?:,|$))|[^,\s][^,\n]*+""")


def split_list(text: str, source: Source, span: Span, comments: re.Pattern[str]) -> Seq:
    """Split `a, b, "c, d"`, which was read from a span of the source.

    The span may also hold indentation, escapes and the format's `comments`, so it is split too, to find each member.
    If the two do not pair up, as when a comma is escaped, every member gets the whole span.
    """
    start, end = span
    if _ONE_WORD.fullmatch(text) and source.text[start:end] == text:
        return seq_of(str(text), make_spot(source, span))
    written = comments.sub(lambda found: " " * len(found[0]), source.text[start:end])
    spans = [(start + at.start(), start + at.start() + len(at[0].rstrip())) for at in _MEMBER.finditer(written)]
    values = [Quoted(found[1][1:-1]) if found[1] else found[0].rstrip() for found in _MEMBER.finditer(text)]
    sequence = new_seq()
    for value, at in zip(values, spans if len(spans) == len(values) else [span] * len(values), strict=True):
        sequence.put(value, make_spot(source, at))
    return sequence
