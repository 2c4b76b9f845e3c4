"""Reads existing XML as it is: attributes and elements are fields under their own names, and repeats are lists."""

from collections.abc import Sequence
from typing import Any

from ....base.model import Map, Seq, Source, Spot, Steps, new_map, new_seq
from ....base.names import fold, plural
from ...existing.values import bare_text
from ...raw import LIST_MEMBER, TEXT_FIELD, Document, ParsedFile, Repeat, Repeated
from .. import ReadContext
from .tree import Element

_VALUE_NAMES = ("value", "val", "v")
_INLINE_MARKUP = frozenset(
    ["a", "b", "br", "color", "em", "font", "i", "p", "size", "span", "strong", "sub", "sup", "u"]
)


def plain_document(root: Element, source: Source, parsed: ParsedFile, context: ReadContext) -> Document:
    converter = _Converter(source, parsed, context)
    return Document(converter.fields(root, ()), converter.spot(root), root.tag)


class _Converter:
    def __init__(self, source: Source, parsed: ParsedFile, context: ReadContext) -> None:
        assert context.convention is not None
        self._source = source
        self._parsed = parsed
        self._lists = context.list_routes
        self._pairs = dict(context.convention.pairs)
        self._depth = context.convention.record_depth

    def spot(self, element: Element) -> Spot:
        if element.text and not element.children:
            return self._source, element.offset, element.text_offset, element.tag_length, element.text_length
        return self._source, element.offset, element.offset, element.tag_length, element.length

    def fields(self, element: Element, path: Steps) -> Map:
        groups: dict[str, list[Element]] = {}
        for child in element.children:
            key, child = self._pair(child) if child.tag in self._pairs else (child.tag, child)
            while key in groups and groups[key][0].is_attribute and not child.is_attribute:
                key = f"_{key}"
            groups.setdefault(key, []).append(child)
        made = new_map()
        for key, group in groups.items():
            inner = (*path, key)
            if group[0].is_attribute:
                made.put(key, bare_text(group[0].text), self.spot(group[0]))
            elif self._is_list(group, element, inner):
                made.put(key, self._members(group, inner, Repeated()), self.spot(group[0]))
            else:
                made.put(key, self._value(group[0], inner), self.spot(group[0]))
        if element.text:
            text = element.with_children([])
            made.put(f"_{TEXT_FIELD}" if TEXT_FIELD in made else TEXT_FIELD, bare_text(text.text), self.spot(text))
        return made

    def _pair(self, element: Element) -> tuple[str, Element]:
        """The field that a key and value pair stands for, and an element that holds the rest of it."""
        names = (child for name in self._pairs[element.tag] for child in element.children if child.tag == name)
        key = next(names, None)
        if key is None or not key.text:
            return element.tag, element
        rest = element.with_children([child for child in element.children if child is not key])
        if len(rest.children) == 1 and rest.children[0].tag.lower() in _VALUE_NAMES and not rest.text:
            only = rest.children[0]
            rest.children, rest.text = only.children, only.text
            rest.text_offset, rest.text_length = only.text_offset, only.text_length
        return str(key.text), rest

    def _is_list(self, group: list[Element], holder: Element, path: Steps) -> bool:
        if len(path) <= self._depth:
            return len(group) > 1
        if path[-1] == LIST_MEMBER or fold(plural(group[0].tag)) == fold(holder.tag):
            return True
        route = tuple(map(str, path[self._depth :]))
        if len(group) == 1:
            self._parsed.single[route] += 1
            return route in self._lists
        texts = tuple(["" if each.children else each.text for each in group])
        repeat = Repeat(route, self.spot(group[0]), self.spot(group[1]), texts)
        self._parsed.repeated.setdefault(route, []).append(repeat)
        return True

    def _members(self, elements: Sequence[Element], path: Steps, made: Seq) -> Seq:
        made.extend([self._value(each, path) for each in elements])
        made.at = [self.spot(each) for each in elements]
        return made

    def _value(self, element: Element, path: Steps) -> Any:
        children = element.children
        if not children:
            return bare_text(element.text) if element.text else None
        if element.text and all(not each.is_attribute and each.tag.lower() in _INLINE_MARKUP for each in children):
            written = self._source.text[element.offset + element.tag_length : element.offset + element.length]
            return written[: written.rfind("<")].strip()
        if not element.text and all(each.tag == LIST_MEMBER for each in children) and LIST_MEMBER not in self._pairs:
            return self._members(children, (*path, LIST_MEMBER), new_seq())
        return self.fields(element, path)
