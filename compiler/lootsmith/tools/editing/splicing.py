"""Applies edits to a file's bytes. Edits count in `Source.text`, which has no BOM and only LF line ends."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable

from ...base.findings import Place
from ...base.model import Source
from ...read.text import normalize
from .editor import CannotEdit, Edit

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16's, which it starts with.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_END = re.compile(r"\r\n?|\n")


def splice(data: bytes, source: Source, edits: Iterable[Edit]) -> bytes:
    """`data` is the file that `source` was read from. An edit that lies within a deletion is dropped."""
    bom = next((each for each in _BOMS if data.startswith(each)), b"")
    encoding = _BOMS.get(bom, source.encoding)
    saved = data[len(bom) :].decode(encoding, "replace")
    if normalize(saved) != source.text:
        raise CannotEdit(Place(source, 0), "This file has changed since it was read. Run the command again.")
    if bom + saved.encode(encoding, "replace") != data:
        raise CannotEdit(Place(source, 0), f"This file would not stay the same in {encoding}. Save it as UTF-8.")
    # Where each LF that had a CR before it is in the source's text.
    shortened = [found.start() - index for index, found in enumerate(re.finditer("\r\n", saved))]
    first_line_end = _LINE_END.search(saved)
    pieces, done, previous = [], 0, Edit(0, 0)
    for edit in sorted(set(edits), key=lambda each: (each.start, each.start < each.end, -each.end, each.text)):
        place = Place(source, edit.start, edit.end - edit.start)
        if edit.start < previous.end and (previous.text or (edit.text and edit.end > previous.end)):
            raise CannotEdit(place, "This text is shared by two values that need different changes.")
        if edit.start < previous.end and edit.end <= previous.end:
            continue
        start, end = (offset + bisect_left(shortened, offset) for offset in edit[:2])
        line_end = ("\n" in edit.text and _LINE_END.search(saved, end)) or first_line_end
        try:
            edit.text.encode(encoding)
        except UnicodeEncodeError as error:
            reason = f"This file is in {encoding}, which has no '{error.object[error.start]}'. Save it as UTF-8."
            raise CannotEdit(place, reason) from error
        pieces += [saved[done:start], edit.text.replace("\n", line_end[0] if line_end else "\n")]
        done, previous = end, edit
    return bom + "".join([*pieces, saved[done:]]).encode(encoding)
