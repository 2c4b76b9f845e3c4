"""Parses XML for a validator, with nothing left out or renamed, and finds where each of its parts is written."""

import re
from functools import cached_property
from typing import Any

from lxml import etree

from ....base import codes
from ....base.findings import Place, Unreadable
from ....base.model import Source

_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|(?P<start><[^!/](?:[^"'>]++|"[^"]*+"|'[^']*+')*+>)""", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""([^\s=]++)\s*+=\s*+("[^"]*+"|'[^']*+')""")
_SPACE = re.compile(r"(?:\s++|<!--.*?-->)*+", re.DOTALL)


class SavedXml:
    """`source` has passed `parse_tree`, so it is well formed, has a root and declares no entities."""

    def __init__(self, source: Source) -> None:
        self.source = source
        text = source.text.lstrip()
        parser = etree.XMLParser(
            encoding="utf-8", remove_comments=True, remove_pis=True, resolve_entities=False, huge_tree=True
        )
        try:
            self.root: Any = etree.fromstring(text.encode(), parser)
        except etree.XMLSyntaxError as error:
            skipped = source.text.count("\n", 0, len(source.text) - len(text))
            place = Place(source, source.offset((error.lineno or 1) + skipped, 1))
            message = f"An XSD cannot be used with this XML: {str(error.msg).partition(', line')[0]}."
            hint = 'Declare each prefix on the outermost element, like xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance".'
            raise Unreadable(codes.SYNTAX, place, message, hint) from error

    @cached_property
    def _tags(self) -> dict[Any, Place]:
        """lxml has no columns, but its elements are in the order of their start tags."""
        starts = (found for found in _MARKUP.finditer(self.source.text) if found["start"])
        places = (Place(self.source, found.start(), len(found[0])) for found in starts)
        return dict(zip(self.root.iter(), places, strict=False))

    def place(self, element: Any, attribute: str | None = None) -> Place:
        """A start tag, or the name of an attribute in it."""
        tag, found = self._tags[element], self._attribute(element, attribute)
        return Place(self.source, found.start(), len(found[1])) if found else tag

    def value_place(self, element: Any, attribute: str | None = None) -> Place:
        """Where the text of an element or an attribute starts."""
        tag, found = self._tags[element], self._attribute(element, attribute)
        space = _SPACE.match(self.source.text, found.start(2) + 1 if found else tag.offset + tag.length)
        return Place(self.source, space.end()) if space else tag

    def _attribute(self, element: Any, name: str | None) -> re.Match[str] | None:
        tag = self._tags[element]
        found = _ATTRIBUTE.finditer(self.source.text, tag.offset, tag.offset + tag.length) if name else ()
        return next((each for each in found if each[1].rpartition(":")[2] == str(name).rpartition("}")[2]), None)
