"""Parses XML into light elements with exact positions. lxml has no columns, and its lines go wrong past 65,535."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from ....base import codes, limits
from ....base.findings import Note, Place, Unreadable
from ....base.model import Source

_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
_OPEN_ENTITY = re.compile(r"&\w*$")
_ADVICE = {
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        "This character cannot stand here in XML.",
        "In text, write &lt; for <. In a tag, check the name, the quotes and the closing >.",
    ),
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: (
        "XML does not know this &name;.",
        "Type the character itself. XML knows only &amp; &lt; &gt; &quot; and &apos;.",
    ),
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: (
        "There is more after the outermost element has closed.",
        "Put every entry inside one element, such as <Items> ... </Items>.",
    ),
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: ("This attribute is set twice.", "Delete one of the two."),
}


@dataclass(eq=False, slots=True)
class Element:
    """An attribute other than `op` and `match` is given as a child, since either can hold a field.

    Elements with nothing in them are left out of the tree, since they mean the same as absent ones.
    """

    tag: str
    offset: int
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    text_offset: int = -1
    op: str | None = None
    match: str | None = None
    is_attribute: bool = False

    def holding(self, children: list["Element"]) -> "Element":
        return Element(self.tag, self.offset, children, self.text, self.text_offset, self.op, self.match)

    def child(self, lower_tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag.lower() == lower_tag), None)


def parse_tree(source: Source) -> Element | None:
    """The root element, or None for a file with nothing but comments."""
    return _Builder(source).parse()


class _Builder:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._open = [Element("", 0)]
        self._texts: list[list[str]] = [[]]
        # Blank lines before the declaration are harmless, but expat refuses them.
        self._text = source.text.lstrip()
        self._skipped = len(source.text) - len(self._text)
        self._is_ascii = self._text.isascii()
        self._bytes = b"" if self._is_ascii else self._text.encode()
        self._bytes_passed = self._characters_passed = 0
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = parser.SkippedEntityHandler = parser.AttlistDeclHandler = self._refuse_dtd

    def parse(self) -> Element | None:
        try:
            self._parser.Parse(self._text, True)
        except expat.ExpatError as error:
            reason = expat.errors.messages[error.code]
            if reason != expat.errors.XML_ERROR_NO_ELEMENTS or len(self._open) > 1:
                raise self._explain(reason) from error
        return next(iter(self._open[0].children), None)

    def _here(self) -> int:
        index = max(0, self._parser.CurrentByteIndex)
        if not self._is_ascii:
            self._characters_passed += len(self._bytes[self._bytes_passed : index].decode(errors="ignore"))
            self._bytes_passed, index = index, self._characters_passed
        return self._skipped + index

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, self._here())
        if len(self._open) > limits.NESTING:
            raise limits.too_deep(Place(self._source, element.offset))
        for attribute in self._attributes(element, attributes) if attributes else ():
            if attribute.tag.lower() == "op":
                element.op = attribute.text.lower().removeprefix("$")
            elif attribute.tag.lower() == "match":
                element.match = attribute.text
            elif attribute.text and not attribute.tag.startswith(("xmlns", "xsi:", "xml:")):
                element.children.append(attribute)
        self._open.append(element)
        self._texts.append([])

    def _attributes(self, element: Element, attributes: dict[str, str]) -> Iterator[Element]:
        end = element.offset + 1 + len(element.tag)
        while found := _ATTRIBUTE.match(self._source.text, end):
            end = found.end()
            yield Element(
                found[1], found.start(1), [], attributes[found[1]].strip(), found.start(2) + 1, is_attribute=True
            )

    def _end(self, _tag: str) -> None:
        element, pieces = self._open.pop(), self._texts.pop()
        if pieces:
            element.text = "".join(pieces).strip()
        if element.text or element.children or element.op or len(self._open) == 1:
            self._open[-1].children.append(element)

    def _characters(self, text: str) -> None:
        pieces = self._texts[-1]
        if pieces:
            pieces.append(text)
        elif not text.isspace():
            pieces.append(text)
            self._open[-1].text_offset = self._here() + len(text) - len(text.lstrip())

    def _refuse_dtd(self, *_details: object) -> None:
        message = "Entities and other declarations of a DTD are not read."
        hint = "Delete the <!DOCTYPE ...>, and type the text in place. To share values, use a <Proto>."
        raise Unreadable(codes.SYNTAX, Place(self._source, self._here()), message, hint)

    def _explain(self, reason: str) -> Unreadable:
        here, inner = Place(self._source, self._here()), self._open[-1]
        opened = Place(self._source, inner.offset)
        if reason == expat.errors.XML_ERROR_NO_ELEMENTS:
            return Unreadable(codes.SYNTAX, opened, f"<{inner.tag}> is never closed.", f"Add </{inner.tag}>.")
        if reason == expat.errors.XML_ERROR_TAG_MISMATCH:
            message = f"This closing tag does not match <{inner.tag}>, which is still open."
            hint = f"Close that with </{inner.tag}>, with the same spelling and capitals."
            return Unreadable(codes.SYNTAX, here, message, hint, [Note(opened, "It is opened here.")])
        ampersand = _OPEN_ENTITY.search(self._source.text, max(0, here.offset - 30), here.offset)
        if reason == expat.errors.XML_ERROR_INVALID_TOKEN and ampersand:
            place = Place(self._source, ampersand.start())
            return Unreadable(codes.SYNTAX, place, "XML cannot have a bare &.", "Write &amp; in its place.")
        other = (f"This is not valid XML: {reason}.", "Check the tags, quotes and comments around here.")
        return Unreadable(codes.SYNTAX, here, *_ADVICE.get(reason, other))
