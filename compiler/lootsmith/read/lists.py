"""Lists written as text with commas, which is how INI and short XML elements write them."""

import re

from ..base.model import Quoted, Seq, Spot, new_seq

_MEMBER = re.compile(r"""("[^"]*+"|'[^']*+')(?=\s*+(?:,|$))|[^,\s][^,\n]*+""")


def split_list(text: str, spot: Spot) -> Seq:
    """The members of `a, b, "c, d"`, each with its own place where the file holds the text as it is."""
    source, _, offset = spot
    start = source.text.find(text, offset, offset + len(text) + 2)
    sequence = new_seq()
    for found in _MEMBER.finditer(text):
        at = start + found.start() if start >= 0 else offset
        sequence.put(Quoted(found[1][1:-1]) if found[1] else found[0].rstrip(), (source, at, at))
    return sequence
