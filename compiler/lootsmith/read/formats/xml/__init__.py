"""The XML format."""

import re

from ....base.model import Source
from ...text import decode
from .. import Format
from .reader import parse_xml

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)


def _decode(data: bytes, source: Source) -> None:
    declared = _DECLARED_ENCODING.match(data)
    decode(data, source, declared[1].decode() if declared else None)


FORMAT = Format(
    "XML",
    (".xml",),
    parse_xml,
    list_hint="Write each member of the list as an element of its own.",
    text_hint='XML has no quotes for text: to keep {}, give its element xsi:type="xs:string", or the field a schema.',
    operator_hint='Write op="{}" in the start tag, and the value between the tags.',
    decode=_decode,
)
