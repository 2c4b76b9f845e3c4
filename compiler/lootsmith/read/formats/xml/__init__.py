"""The XML format."""

from .. import Format
from .encoding import decode_xml
from .reader import parse_xml

FORMAT = Format(
    "XML",
    (".xml",),
    parse_xml,
    list_hint="Write each member of the list as an element of its own.",
    text_hint='XML has no quotes for text: to keep {}, give its element xsi:type="xs:string", or the field a schema.',
    operator_hint='Write op="{}" in the start tag, and the value between the tags.',
    decode=decode_xml,
)
