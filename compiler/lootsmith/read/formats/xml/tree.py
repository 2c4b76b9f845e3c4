"""Parses XML into light elements with exact positions. lxml has no columns, and its lines go wrong past 65,535."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from ....base import codes, limits
from ....base.findings import Note, Place, Unreadable
from ....base.model import Source

_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
MARKUP_IN_TEXT = re.compile(r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[|\]\]>", re.DOTALL)
_OPEN_ENTITY = re.compile(r"&\w*$")
_NAME = re.compile(r"[^\s=/>]+")
# expat says where an error starts. For these errors, XML's grammar says where it ends.
_ERROR_TOKENS = {
    expat.errors.XML_ERROR_TAG_MISMATCH: _NAME,
    expat.errors.XML_ERROR_DUPLICATE_ATTRIBUTE: _NAME,
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: re.compile(r"&[^;]*;"),
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: re.compile(r"<[^<>]*>"),
}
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
    tag_end: int  # After its start tag, or after an attribute's name.
    end: int = 0  # After its end tag. Only worked out where its value is not just its text.
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    text_offset: int = -1  # The text's span leaves out the space and comments around it, and includes CDATA marks.
    text_end: int = -1
    op: str | None = None
    match: str | None = None
    is_attribute: bool = False

    def holding(self, children: list["Element"]) -> "Element":
        text = self.text, self.text_offset, self.text_end
        return Element(self.tag, self.offset, self.tag_end, self.end, children, *text, self.op, self.match)

    def wrapper(self, tag: str, op: str | None = None) -> "Element":
        """An empty element at the place of this one, to gather it and others in."""
        return Element(tag, self.offset, self.tag_end, self.end or self.text_end, op=op)

    def place(self, source: Source) -> Place:
        return Place(source, self.offset, self.tag_end - self.offset)

    def child(self, lower_tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag.lower() == lower_tag), None)


def parse_tree(source: Source) -> Element | None:
    """The root element, or None for a file with nothing but comments."""
    return _Builder(source).parse()


class _Builder:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._open = [Element("", 0, 0)]
        self._texts: list[list[str]] = [[]]
        # Blank lines before the declaration are harmless, but expat refuses them.
        self._text = source.text.lstrip()
        self._skipped = len(source.text) - len(self._text)
        self._is_ascii = self._text.isascii()
        self._bytes = b"" if self._is_ascii else self._text.encode()
        self._bytes_passed = self._characters_passed = 0
        self._cdata_offset: int | None = None
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = self._start_cdata
        parser.EndCdataSectionHandler = self._end_cdata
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
        offset = self._here()
        element = Element(tag, offset, self._source.text.find(">", offset) + 1)
        if len(self._open) > limits.NESTING:
            raise limits.too_deep(element.place(self._source))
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
            written = found[2][1:-1]
            start = end - 1 - len(written.lstrip())
            text = attributes[found[1]].strip(), start, start + len(written.strip())
            yield Element(found[1], found.start(1), found.end(1), end, [], *text, is_attribute=True)
        element.tag_end = self._source.text.find(">", end) + 1  # An attribute may hold a >.

    def _end(self, _tag: str) -> None:
        element, pieces = self._open.pop(), self._texts.pop()
        if pieces:
            element.text = "".join(pieces).strip()
        if element.children or not element.text:
            text = self._source.text
            is_self_closing = text[element.tag_end - 2] == "/"
            element.end = element.tag_end if is_self_closing else text.find(">", self._here()) + 1
        if element.text or element.children or element.op or len(self._open) == 1:
            self._open[-1].children.append(element)

    def _characters(self, text: str) -> None:
        pieces = self._texts[-1]
        if not text.isspace():
            # expat gives each &entity; as a piece of its own, and every other piece just as it is written.
            element, start = self._open[-1], self._here()
            is_entity = self._source.text[start] == "&" and self._cdata_offset is None
            element.text_end = self._source.text.find(";", start) + 1 if is_entity else start + len(text.rstrip())
            if not pieces:
                element.text_offset = start + len(text) - len(text.lstrip())
            pieces.append(text)
        elif pieces:
            pieces.append(text)

    def _start_cdata(self) -> None:
        self._cdata_offset = self._here()

    def _end_cdata(self) -> None:
        element, start, self._cdata_offset = self._open[-1], self._cdata_offset or 0, None
        if element.text_end > start:
            element.text_offset, element.text_end = min(element.text_offset, start), self._here() + len("]]>")

    def _refuse_dtd(self, *_details: object) -> None:
        message = "Entities and other declarations of a DTD are not read."
        hint = "Delete the <!DOCTYPE ...>, and type the text in place. To share values, use a <Proto>."
        raise Unreadable(codes.SYNTAX, Place(self._source, self._here()), message, hint)

    def _explain(self, reason: str) -> Unreadable:
        offset, inner, text = self._here(), self._open[-1], self._source.text
        here, opened = Place(self._source, offset, len(text[offset : offset + 1].strip())), inner.place(self._source)
        if (token := _ERROR_TOKENS.get(reason)) and (found := token.match(text, offset)):
            here = here._replace(length=len(found[0]))
        if reason == expat.errors.XML_ERROR_NO_ELEMENTS:
            return Unreadable(codes.SYNTAX, opened, f"<{inner.tag}> is never closed.", f"Add </{inner.tag}>.")
        if reason == expat.errors.XML_ERROR_TAG_MISMATCH:
            message = f"This closing tag does not match <{inner.tag}>, which is still open."
            hint = f"Close that with </{inner.tag}>, with the same spelling and capitals."
            return Unreadable(codes.SYNTAX, here, message, hint, [Note(opened, "It is opened here.")])
        ampersand = _OPEN_ENTITY.search(self._source.text, max(0, here.offset - 30), here.offset)
        if reason == expat.errors.XML_ERROR_INVALID_TOKEN and ampersand:
            place = Place(self._source, ampersand.start(), 1)
            return Unreadable(codes.SYNTAX, place, "XML cannot have a bare &.", "Write &amp; in its place.")
        other = (f"This is not valid XML: {reason}.", "Check the tags, quotes and comments around here.")
        return Unreadable(codes.SYNTAX, here, *_ADVICE.get(reason, other))
