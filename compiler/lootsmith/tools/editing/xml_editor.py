"""Edits XML."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from xml.sax.saxutils import escape

from ...base.model import Entry, Span, Spot, key_span, value_span
from ...base.names import fold, lower_first, singular, upper_first
from ...base.wording import quote
from .editor import Edit, Editor, Field, spots_in, whole_span, written_list

# The reader has accepted the file, so it is well formed.
_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<![^>]*+>|<(/?)([^\s/>]++)(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=<>"']++)\s*+=\s*+(?:"[^"]*+"|'[^']*+')""")
_NAME = re.compile(r"[^\W\d][\w.-]*")
_QUOTES = {'"': "&quot;", "'": "&apos;"}


@dataclass(eq=False)
class _Element:
    name: str
    start: int
    content_start: int
    parent: "_Element | None"
    content_end: int  # For an element that closes itself, these two are the same as `content_start`.
    end: int

    @property
    def prefix(self) -> str:
        return self.name[: self.name.find(":") + 1]


class XmlEditor(Editor):
    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        start, end = span
        written = self.text[start:end]
        if written.startswith("<![CDATA[") and written.endswith("]]>") and "]]>" not in new:
            inside = written[len("<![CDATA[") : -len("]]>")]
            if inside.strip() == old:
                return [Edit(start, end, f"<![CDATA[{inside.replace(old, new)}]]>")]
        return [Edit(start, end, escape(new, _QUOTES if self._attribute(span) else {}))]

    def replace_key(self, field: Field, old: str, new: str) -> list[Edit]:
        """A key is the text of an <Id> or of `match`, or else the name of an element or an attribute."""
        spot = field[1]
        key, element = key_span(spot), self._element(key_span(spot))
        attribute = self._attribute(key)
        is_name = key[0] == (attribute.start() if attribute else element.start)
        if not is_name:
            return self.replace_scalar(key, old, new)
        name = attribute[1] if attribute else element.name.removeprefix(element.prefix)
        if fold(name) in ("id", "match") and lower_first(name) != old:
            return self.replace_scalar(value_span(spot), old, new)
        spellings = (upper_first(new), new) if name[0].isupper() else (new,)
        tag = next((each for each in spellings if _NAME.fullmatch(each) and lower_first(each) == new), None)
        if tag is None:
            raise self.refusal(key, f"{quote(new)} cannot be an XML name. Write this with an <Id> and a <Value>.")
        if attribute:
            return [Edit(*attribute.span(1), tag)]
        starts = [element.start + 1, *[element.content_end + 2] * (element.end > element.content_start)]
        return [Edit(at + len(element.prefix), at + len(element.name), tag) for at in starts]

    def add_to_list(self, entry: Entry, name: str, member: str) -> list[Edit]:
        if found := written_list(entry, name):
            return self._append(found[0].at[-1] if found[0] else found[1], name, member)
        holder, attribute = self._element(key_span(entry.spot)), self._attribute(key_span(entry.spot))
        if attribute and (holder.end == holder.content_start or not self._has_elements(holder)):
            return [Edit(attribute.end(), attribute.end(), f' {name}="{escape(member, _QUOTES)}"')]
        sibling = self._elements[self._index(holder.start) + 1] if attribute else holder
        outer, inner = (sibling.prefix + _cased_like(sibling, each) for each in (name, singular(name)))
        text = f"<{outer}><{inner}>{escape(member)}</{inner}></{outer}>"
        return [self._insert(holder.content_start if attribute else holder.end, sibling, text)]

    def remove_fields(self, fields: list[Field]) -> list[Edit]:
        elements, attributes = [], []
        for spot in (spot for field in fields for spot in spots_in(*field)):
            span = whole_span(spot)
            if attribute := self._attribute(span):
                start = attribute.start()
                while self.text[start - 1].isspace():
                    start -= 1
                attributes.append(Edit(start, attribute.end()))
            else:
                element = self._element(span)
                elements.append((element.start, element.end))
        return [*self.deletions(elements), *attributes]

    def _append(self, last: Spot, name: str, member: str) -> list[Edit]:
        start, end = value_span(last)
        element, attribute = self._element((start, end)), self._attribute((start, end))
        if start == element.start:
            raise self.refusal(key_span(last), f"'{name}' has no member to write another beside.")
        holder = attribute[1] if attribute else element.name.removeprefix(element.prefix)
        if fold(holder) == fold(name):
            return [Edit(end, end, f", {escape(member, _QUOTES)}")]
        copy = self.text[element.start : start] + escape(member, _QUOTES) + self.text[end : element.end]
        return [self._insert(element.end, element, copy)]

    def _insert(self, offset: int, sibling: _Element, text: str) -> Edit:
        """Add an element, on a line of its own if its sibling has one."""
        indent = self.indent_before(sibling.start)
        return Edit(offset, offset, text if indent is None else f"\n{indent}{text}")

    def _has_elements(self, element: _Element) -> bool:
        return self._index(element.end - 1) > self._index(element.start)

    def _attribute(self, span: Span) -> re.Match[str] | None:
        """The attribute that a span is within."""
        element = self._element(span)
        attributes = _ATTRIBUTE.finditer(self.text, element.start, element.content_start)
        return next((each for each in attributes if each.start() <= span[0] and span[1] <= each.end()), None)

    def _element(self, span: Span) -> _Element:
        """The innermost element that a span is within."""
        element = self._elements[self._index(span[0])]
        while element.parent and element.end < max(span[1], span[0] + 1):
            element = element.parent
        return element

    def _index(self, offset: int) -> int:
        """Of the last element that starts at or before an offset."""
        return bisect_right(self._elements, offset, key=lambda element: element.start) - 1

    @cached_property
    def _elements(self) -> list[_Element]:
        """The reader's own tree will not do, as it leaves out empty elements and most end tags."""
        elements: list[_Element] = []
        inside: _Element | None = None
        for tag in _MARKUP.finditer(self.text):
            if tag[1] and inside:
                inside.content_end, inside.end = tag.span()
                inside = inside.parent
            elif tag[2]:
                elements.append(_Element(tag[2], tag.start(), tag.end(), inside, tag.end(), tag.end()))
                inside = inside if tag[0].endswith("/>") else elements[-1]
        return elements


def _cased_like(element: _Element, name: str) -> str:
    return upper_first(name) if element.name.removeprefix(element.prefix)[0].isupper() else name
