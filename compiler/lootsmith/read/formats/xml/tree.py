"""Parses XML into light elements with exact positions. lxml has no columns, and its lines go wrong past 65,535."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from sys import intern
from typing import Any, ClassVar
from xml.parsers import expat

from ....base import codes, limits
from ....base.findings import Finding, Place, Unreadable, fault
from ....base.model import Quoted, Source, Span
from .errors import UNKNOWN_ENTITY, explain, unknown_entity
from .namespaces import Namespaces

_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
# A field as in <Cost>5</Cost>, a start tag that another follows, or an end tag. Anything else matches as one letter.
_PLAIN_MARKUP = re.compile(
    r"[ \t\n]*+(?:<([A-Za-z_][\w.-]*+)>(?:([^\s<&\]][^<&\]]*+)(?<!\s)</\1>|(?=[ \t\n]*+<\w))|</([\w.-]++)>)|(?s:.)"
)
MARKUP_IN_TEXT = re.compile(r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[|\]\]>", re.DOTALL)
NIL = "xsi:nil"
_TYPE_FIELD = "_tag"  # An xsi:type is kept in the same field as a YAML tag.
_DIRECTIVES = ("xml:space", "xsi:schemaLocation", "xsi:noNamespaceSchemaLocation")


@dataclass(eq=False, slots=True)
class Element:
    """An attribute is given as a child, since either can hold a field. The exceptions are `op`, and the `marks`.

    Elements with nothing in them are left out of the tree, since they mean the same as absent ones, except in
    existing data. A whole file's tree
    is in memory at once, so elements hold lengths, which are mostly small ints that Python shares, and not ends.
    """

    tag: str
    offset: int
    tag_length: int  # Of its start tag, or of an attribute's name.
    length: int = 0  # Up to the end of its end tag. Only worked out where its value is not just its text.
    children: Sequence["Element"] = ()
    text: str = ""
    text_offset: int = -1  # The text's span leaves out the space and comments around it, and includes CDATA marks.
    text_length: int = 0
    op: str | None = None  # As written.
    # `match`, xsi:type, xsi:nil and xml:lang. They may be on any element, so they are no part of its structure.
    marks: Sequence["Element"] = ()
    is_attribute: ClassVar[bool] = False

    @property
    def operator(self) -> str:
        return (self.op or "").lower().removeprefix("$")

    @property
    def tag_span(self) -> Span:
        return self.offset, self.offset + self.tag_length

    @property
    def text_span(self) -> Span:
        return self.text_offset, self.text_offset + self.text_length

    def place(self, source: Source) -> Place:
        return Place(source, self.offset, self.tag_length)

    def with_children(self, children: list["Element"]) -> "Element":
        text = self.text, self.text_offset, self.text_length
        return Element(self.tag, self.offset, self.tag_length, self.length, children, *text, self.op, self.marks)

    def wrapper(self, tag: str, children: list["Element"], op: str | None = None) -> "Element":
        """An element that is not in the file, at the place of this one, to hold it and others."""
        return Element(
            tag, self.offset, self.tag_length, self.length or self.text_span[1] - self.offset, children, op=op
        )

    def mark(self, name: str) -> "Element | None":
        return next((mark for mark in self.marks if mark.tag == name), None)

    def child(self, lower_tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag.lower() == lower_tag), None)


class _Attribute(Element):
    """A class and not a field: with one more slot, freed elements leave gaps that the entries cannot reuse."""

    __slots__ = ()
    is_attribute = True


def parse_tree(source: Source, findings: list[Finding]) -> Element | None:
    """The root element, or None for a file with nothing but comments."""
    return _Builder(source, findings).parse()


_OpenElement = tuple[Element, list[Element], list[str]]  # With its children and the pieces of its text so far.


class _Builder:
    def __init__(self, source: Source, findings: list[Finding]) -> None:
        self._source = source
        self._findings = findings
        self._namespaces = Namespaces()
        self._is_text: set[Element] = set()  # Those with xsi:type="xs:string".
        self._last_empty = Element("", -1, 0)
        self._current: _OpenElement = Element("", 0, 0), [], []  # Starts as a stand-in for the document.
        self._open: list[_OpenElement] = []  # The elements around the current one.
        # Blank lines before the declaration are harmless, but expat refuses them.
        self._text = source.text.lstrip()
        self._skipped = len(source.text) - len(self._text)
        self._is_ascii = self._text.isascii()
        self._bytes = b"" if self._is_ascii else self._text.encode()
        self._bytes_passed = self._characters_passed = 0
        self._ends_to_skip = 0
        self._cdata_offset: int | None = None
        self._parser = parser = expat.ParserCreate("utf-8")
        self._listen(self._start, self._characters, self._end)
        parser.StartCdataSectionHandler = self._start_cdata
        parser.EndCdataSectionHandler = self._end_cdata
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_dtd
        parser.SkippedEntityHandler = self._refuse_entity

    def parse(self) -> Element | None:
        try:
            self._parser.Parse(self._text, True)
        except expat.ExpatError as error:
            reason = expat.errors.messages[error.code]
            if reason != expat.errors.XML_ERROR_NO_ELEMENTS or self._open:
                raise explain(reason, self._source, self._here(), self._current[0].place(self._source)) from error
        return next(iter(self._current[1]), None)

    def _listen(self, start: Any, characters: Any, end: Any) -> None:
        parser = self._parser
        parser.StartElementHandler, parser.CharacterDataHandler, parser.EndElementHandler = start, characters, end

    def _here(self) -> int:
        """The offset of the current event. expat counts bytes."""
        index = self._parser.CurrentByteIndex
        if index <= 0:
            return self._skipped
        if not self._is_ascii:
            self._characters_passed += len(self._bytes[self._bytes_passed : index].decode("utf-8", "ignore"))
            self._bytes_passed, index = index, self._characters_passed
        return self._skipped + index

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        offset = self._here()
        if self._open and not self._current[2] and self._plain_elements(offset):
            return
        element = Element(tag, offset, self._source.text.find(">", offset) + 1 - offset)
        self._open.append(self._current)
        self._current = element, [], []
        if len(self._open) > limits.NESTING:
            raise limits.too_deep(element.place(self._source))
        if ":" in tag:
            if len(self._open) == 1:
                self._namespaces.root_prefix = tag.partition(":")[0]
            self._add_attributes(attributes)  # First, as they may declare the prefix.
            element.tag = self._namespaces.plain_name(tag)
        elif attributes:
            self._add_attributes(attributes)

    def _plain_elements(self, offset: int) -> bool:
        """Take the plain markup that starts here, and have expat only check it. Most is, and this is far quicker."""
        text, around, current, ends = self._source.text, self._open, self._current, 0
        deepest = limits.NESTING
        for found in _PLAIN_MARKUP.finditer(text, offset):
            tag, value, closed = found.groups()
            if closed:
                element, children, pieces = current
                if closed != element.tag or pieces or not children or len(around) == 1:
                    break
                if not text.startswith(closed, element.offset + 1):  # Its start tag has a prefix.
                    break
                element.children, element.length = children, found.end() - element.offset
                current = around.pop()
                current[1].append(element)
                ends, offset = ends + 1, found.end()
                if current[2]:
                    break
            elif not tag or len(around) >= deepest:
                break
            elif value:
                offset, length = found.start(2), len(tag) + 2
                current[1].append(Element(intern(tag), offset - length, length, 0, (), value, offset, len(value)))
                ends += 1
            else:
                around.append(current)
                current = Element(intern(tag), found.start(1) - 1, len(tag) + 2), [], []
        while current[0].offset >= offset:  # expat takes over after the last end tag, and starts these again.
            current = around.pop()
        self._current, self._ends_to_skip = current, ends
        if ends:
            self._listen(None, None, self._skip_end)
        return ends > 0

    def _skip_end(self, _tag: str) -> None:
        self._ends_to_skip -= 1
        if not self._ends_to_skip:
            self._listen(self._start, self._characters, self._end)

    def _add_attributes(self, attributes: dict[str, str]) -> None:
        element, children, _ = self._current
        end = element.offset + 1 + len(element.tag)
        self._namespaces.declare(attributes)
        while found := _ATTRIBUTE.match(self._source.text, end):
            name, written, text, end = found[1], found[2][1:-1], attributes[found[1]].strip(), found.end()
            # Under a DOCTYPE, expat drops an entity that it does not know from an attribute, and tells no handler.
            if "&" in written and (entity := UNKNOWN_ENTITY.search(self._source.text, *found.span(2))):
                raise unknown_entity(self._source, entity.start())
            tag = self._namespaces.plain_name(name) if ":" in name else name
            is_data = self._source.is_existing  # Then no attribute has a meaning of ours.
            if tag.lower() == "op" and not is_data:
                element.op = text
            elif (text or is_data) and not name.startswith("xmlns") and tag not in _DIRECTIVES:
                start, value = found.start(1), (text, end - 1 - len(written.lstrip()), len(written.strip()))
                attribute = _Attribute(tag, start, len(name), end - start, (), *value)
                if not is_data and (tag.lower() == "match" or tag.startswith(("xsi:", "xml:"))):
                    self._add_mark(element, attribute)
                else:
                    children.append(attribute)
        element.tag_length = self._source.text.find(">", end) + 1 - element.offset  # An attribute may hold a >.

    def _add_mark(self, element: Element, mark: Element) -> None:
        if mark.tag == "xsi:type":
            if name := self._namespaces.builtin_type(mark.text):  # Other than for text, the value shows as much.
                if name == "string":
                    self._is_text.add(element)
                return
            mark.tag, mark.text = _TYPE_FIELD, Quoted(mark.text)
        elif mark.tag == NIL and mark.text.lower() not in ("true", "1"):
            return
        elif ":" not in mark.tag:
            mark.tag = mark.tag.lower()
        element.marks = [*element.marks, mark]

    def _end(self, _tag: str) -> None:
        element, children, pieces = self._current
        self._current = self._open.pop()
        if pieces:
            element.text = "".join(pieces).strip()
            if self._last_empty.offset > element.offset and all(child.is_attribute for child in children):
                self._tag_in_text(self._last_empty)
            if self._is_text and element in self._is_text:
                element.text = Quoted(element.text)
        if children:
            element.children = children
        if children or not pieces:
            if not children and not element.op and not element.marks and self._open and not self._source.is_existing:
                self._last_empty = element
                if text_before := self._current[2]:
                    self._separate(text_before, element)
                return
            text = self._source.text
            is_self_closing = text[element.offset + element.tag_length - 2] == "/"
            element.length = (
                element.tag_length if is_self_closing else text.find(">", self._here()) + 1 - element.offset
            )
        self._current[1].append(element)

    def _separate(self, pieces: list[str], tag: Element) -> None:
        """Keep the words on either side of an empty element apart."""
        if tag.tag.lower() == "br":
            pieces.append("\n")
        elif not pieces[-1][-1].isspace():
            pieces.append(" ")

    def _tag_in_text(self, tag: Element) -> None:
        instead = "a line break" if tag.tag.lower() == "br" else "a space"
        message = f"<{tag.tag}> is inside a text, where it is read as {instead}."
        hint = "Delete it. To keep it for the game to show, write the text between <![CDATA[ and ]]>."
        self._findings.append(fault(codes.STRAY_TEXT, tag.place(self._source), message, hint))

    def _characters(self, text: str) -> None:
        if not text.isspace():
            element, _, pieces = self._current
            # expat gives each &entity; as a piece of its own, and every other piece just as it is written.
            start = self._here()
            is_entity = self._source.text[start] == "&" and self._cdata_offset is None
            end = self._source.text.find(";", start) + 1 if is_entity else start + len(text.rstrip())
            if not pieces:
                element.text_offset = start + len(text) - len(text.lstrip())
            element.text_length = end - element.text_offset
            pieces.append(text)
        elif pieces := self._current[2]:
            pieces.append(text)

    def _start_cdata(self) -> None:
        self._cdata_offset = self._here()

    def _end_cdata(self) -> None:
        element, start, self._cdata_offset = self._current[0], self._cdata_offset or 0, None
        if element.text_span[1] > start:
            element.text_offset = min(element.text_offset, start)
            element.text_length = self._here() + len("]]>") - element.text_offset

    def _refuse_dtd(self, *_details: object) -> None:
        message = "Entities and other declarations of a DTD are not read."
        hint = "Delete the <!DOCTYPE ...>, and type the text in place. To share values, use a <Proto>."
        raise Unreadable(codes.SYNTAX, Place(self._source, self._here()), message, hint)

    def _refuse_entity(self, *_details: object) -> None:
        raise unknown_entity(self._source, self._here())
