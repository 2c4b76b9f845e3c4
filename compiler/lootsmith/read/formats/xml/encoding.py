"""Decodes XML in the encoding that it declares, and warns of a declaration that the file has outgrown."""

import re

from ....base import codes
from ....base.findings import Finding, Place, fault
from ....base.model import Source
from ...text import decode

_DECLARATION = r"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)"""


def decode_xml(data: bytes, source: Source) -> None:
    declared = re.match(_DECLARATION.encode(), data, re.IGNORECASE)
    decode(data, source, declared[1].decode() if declared else None)


def stale_declaration(source: Source) -> list[Finding]:
    """Text in another encoding is hardly ever valid UTF-8 by chance."""
    declared = re.match(_DECLARATION, source.text, re.IGNORECASE)
    if not declared or source.text.isascii():
        return []
    try:
        if source.text.encode(declared[1]).decode().isascii():
            return []
    except (ValueError, LookupError):
        return []
    message = f"This file looks like UTF-8, but is read as {declared[1]}, which garbles its accents and symbols."
    place = Place(source, declared.start(1), len(declared[1]))
    return [fault(codes.AMBIGUOUS_TEXT, place, message, 'Write encoding="utf-8".')]
