"""Reads YAML from libyaml's events, which is the one place to get typed text, duplicates, positions and limits."""

import re
from contextlib import suppress
from sys import intern
from typing import Any

import yaml
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from ....base import codes, limits
from ....base.findings import Place, Unreadable, at_key, at_value, fault
from ....base.model import Map, Quoted, Seq, Source, Spot, key_span, make_spot, map_of, value_span
from ....base.wording import colon_hint, quote
from ....schema.scalars import coerce_scalar
from ....schema.shape import ANY
from ...raw import ParsedFile, Record
from .. import ReadContext
from .adapter import AdaptingLoader, needs_adapting
from .errors import needs_quotes, needs_space
from .quotes import takes_in_fields

_NULLS = frozenset({"null", "Null", "NULL", "~"})
_STANDARD = "tag:yaml.org,2002:"
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*+[ \t]++)+(?=[^\s#])")
_TAG = re.compile(r"![^\s,\]}]*")
_LINE_WITHOUT_SPACE = re.compile(r"\n[ \t]*+([^\W\d][\w.]*+:(?!//)[^\s:].*)")
_VALUE_AS_COMMENT = re.compile(r"#(?<= #)(?:[0-9]++|[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}) *+$", re.MULTILINE)
_MEMBER_LINE = re.compile(r"\n[ \t]*+(- .*)")
_QUOTE_OR_DELETE = "If it is part of the text, put the whole text in quotes. If not, delete it."
_PLAIN_TAGS = {_STANDARD + name for name in ("int", "float", "bool", "null", "map", "seq")}


def parse_yaml(source: Source, context: ReadContext) -> ParsedFile:
    keep_tags = bool(context.convention and context.convention.keep_tags)
    if not needs_adapting(source.text):
        with suppress(yaml.YAMLError):  # Adapting is slower, and few files need it.
            return _Reader(source, yaml.CSafeLoader(source.text), keep_tags).read()
    return _Reader(source, AdaptingLoader(source), keep_tags).read()


def _is_text(unquoted: str) -> bool:
    return isinstance(coerce_scalar(unquoted, ANY), str)


class _Reader:
    def __init__(self, source: Source, loader: Any, keep_tags: bool) -> None:
        self._source = source
        self._keep_tags = keep_tags
        self._next: Any = loader.get_event
        self._start = self._end = 0  # The span of the value that was read last.
        self._parsed = ParsedFile()
        self._anchors: dict[str, Any] = {}
        self._unused_on_text: dict[str, list[int]] = {}  # Where each anchor on unquoted text is, until it is used.
        self._allowance = limits.ALIAS_VALUES + limits.ALIAS_VALUES_PER_CHARACTER * len(source.text)
        self._path: list[str | int] = []
        # Each comment that looks like part of a value, by where a value just before it would end.
        self._comments = {found.start() - 1: found for found in _VALUE_AS_COMMENT.finditer(source.text)}

    def read(self) -> ParsedFile:
        while event := self._next():
            if type(event) is DocumentStartEvent:
                self._document(self._next())
        for name, starts in self._unused_on_text.items():
            for start in starts:
                message = f"YAML takes &{name} as an anchor and leaves it out of the text, but no *{name} uses it."
                self._warn(start, start + len(name) + 1, message, _QUOTE_OR_DELETE)
        return self._parsed

    def _document(self, start: Any) -> None:
        if type(start) is MappingStartEvent:
            while type(event := self._next()) is not MappingEndEvent:
                key = self._key(event)
                value = self._inside(key, self._next())
                spot = make_spot(self._source, (event.start_mark.index, event.end_mark.index), (self._start, self._end))
                self._parsed.records.append(Record(key, value, spot))
        elif type(start) is SequenceStartEvent:
            sequence = self._sequence(start.flow_style)
            self._parsed.records += [Record(None, *pair) for pair in zip(sequence, sequence.at, strict=True)]
        elif value := self._value(start):
            self._parsed.records.append(Record(None, value, self._last_spot()))

    def _last_spot(self) -> Spot:
        """The spot of the value that was read last, where it has no key."""
        start, length = self._start, self._end - self._start
        return self._source, start, start, length, length

    def _place(self, event: Any) -> Place:
        return Place(self._source, event.start_mark.index, event.end_mark.index - event.start_mark.index)

    def _after_anchor_and_tag(self, offset: int) -> int:
        found = _ANCHOR_AND_TAG.match(self._source.text, offset, self._end)
        return found.end() if found else offset

    def _inside(self, step: str | int, event: Any) -> Any:
        self._path.append(step)
        if len(self._path) > limits.NESTING:
            raise limits.too_deep(self._place(event))
        event_type = type(event)
        if event_type is MappingStartEvent and event.tag is None and event.anchor is None:  # The commonest.
            value, self._start = self._mapping(event.flow_style), event.start_mark.index
        else:
            value = self._value(event)
        self._path.pop()
        return value

    def _value(self, event: Any) -> Any:
        event_type = type(event)
        value: Any
        if event_type is MappingStartEvent:
            value = self._mapping(event.flow_style)
        elif event_type is ScalarEvent:
            value = Quoted(event.value) if event.style else None if event.value in _NULLS else event.value
            self._end = event.end_mark.index
            if event.style in ("|", ">"):  # libyaml counts the blank lines after a block of text as part of it.
                start = event.start_mark.index
                self._end = start + len(self._source.text[start : self._end].rstrip(" \t\n"))
            elif event.style and takes_in_fields(self._source.text, event.start_mark.index, self._end):
                message = "This quote is not closed on its line, so the fields below it are read as part of the text."
                hint = "Add the closing quote. If the text does go on, indent its further lines more."
                self._warn(event.start_mark.index, self._end, message, hint)
        elif event_type is AliasEvent:
            self._start, self._end = event.start_mark.index, event.end_mark.index
            return self._alias(event)
        else:
            value = self._sequence(event.flow_style)
        self._start = event.start_mark.index
        if event.tag is not None:
            value = self._tagged(value, event)
        if event.anchor is not None:
            self._anchors[event.anchor] = value
            if event_type is ScalarEvent and event.tag is None and not event.style and _is_text(event.value):
                self._unused_on_text.setdefault(event.anchor, []).append(self._start)
            self._start = self._after_anchor_and_tag(self._start)  # So that rewriting the value keeps the anchor.
        return value

    def _key(self, event: Any) -> str:
        value = self._inside("?", event) if type(event) is not ScalarEvent else event.value
        if event.anchor is not None:
            self._anchors.setdefault(event.anchor, value)
        if not isinstance(value, str):
            message = "A name must be plain text, and this is a list or a group of fields."
            hint = "If the name starts with { or [, put it in quotes."
            raise Unreadable(codes.SYNTAX, at_key(self._last_spot()), message, hint)
        return str(value)

    def _mapping(self, in_braces: bool) -> Map:
        mapping, source, following, comments = Map(), self._source, self._next, self._comments
        mapping.at = spots = {}
        merged: list[tuple[Any, Spot]] = []
        while type(name := following()) is not MappingEndEvent:
            # Most names and values are plain words and numbers, which are not worth a call each.
            key = intern(name.value) if type(name) is ScalarEvent and name.anchor is None else self._key(name)
            event_type = type(event := following())
            key_start, key_end = name.start_mark.index, name.end_mark.index
            if event_type is ScalarEvent and event.implicit[0] and event.anchor is None and event.value not in _NULLS:
                value, start = event.value, event.start_mark.index
                self._end = end = event.end_mark.index
                spot = (source, key_start, start, key_end - key_start, end - start)
                if not value and in_braces and ":" not in source.text[key_end : start + 1]:
                    self._after_comma(mapping, key, spot)
                    continue
                if ":" in value or (comments and end in comments):
                    self._check_plain_text(value, spot)
                if end - start != len(value):
                    self._check_lone_tag(event)
            else:
                value = self._inside(key, event)
                spot = (source, key_start, self._start, key_end - key_start, self._end - self._start)
            if key == "<<" and not getattr(name, "style", None):
                merged.append((value, spot))
            elif key in spots:
                self._parsed.put(mapping, (*self._path[1:], key), value, spot)
            else:
                mapping[key], spots[key] = value, spot
        if in_braces:
            self._include_bracket(name)
        for value, spot in merged:
            self._merge(mapping, value, spot)
        return mapping

    def _check_plain_text(self, value: str, spot: Spot) -> None:
        """Warn where a field's unquoted text has taken in a line like `cost:60`, or has lost its end to a comment."""
        key_end, end = key_span(spot)[1], value_span(spot)[1]
        if line := _LINE_WITHOUT_SPACE.search(self._source.text, key_end, end):
            message = "There is no space after this colon, so the line is read as text and not as a field."
            hint = f"{colon_hint(line[1])} (If it is text, put it in quotes.)"
            self._warn(*line.span(1), message, hint, follows=at_value(spot))
        elif (comment := self._comments.get(end)) and (not value or value[-1].isalpha()):
            message = "The part from # on is read as a comment, and left out."
            hint = "If it belongs to the value, put the value in quotes. If not, put a space after the #."
            self._warn(*comment.span(), message, hint)

    def _check_lone_tag(self, event: Any) -> None:
        """A lone ! says that a value is text, which is no use before what is text anyway."""
        if event.tag == "!" and not event.style and _is_text(event.value):
            message = "YAML takes this ! as a tag, and leaves it out of the text."
            self._warn(event.start_mark.index, event.start_mark.index + 1, message, _QUOTE_OR_DELETE)

    def _check_joined_members(self) -> None:
        if line := _MEMBER_LINE.search(self._source.text, self._start, self._end):
            message = "This dash is indented more than the one above, so the two members are read as one text."
            self._warn(*line.span(1), message, "Line the dashes up. If it is one text, put it in quotes.")

    def _warn(self, start: int, end: int, message: str, hint: str, follows: Place | None = None) -> None:
        place = Place(self._source, start, end - start)
        self._parsed.findings.append(fault(codes.AMBIGUOUS_TEXT, place, message, hint, follows=follows))

    def _include_bracket(self, closing: Any) -> None:
        """Extend the last span over a closing bracket. The mapping in `[a: 1]` has none, and ends with its value."""
        end = closing.end_mark.index
        if end > closing.start_mark.index:
            self._end = end

    def _after_comma(self, mapping: Map, key: str, spot: Spot) -> None:
        """Deal with a name that has no colon, which is what YAML makes of the 75 in `{cost: 3,75}`."""
        last = next(reversed(mapping), "")
        if type(mapping.get(last)) is str and re.fullmatch(r"\d,\d", self._source.text[spot[1] - 2 : spot[1] + 1]):
            earlier = mapping.at[last]
            joined = make_spot(self._source, key_span(earlier), (earlier[2], key_span(spot)[1]))
            mapping.put(last, f"{mapping[last]},{key}", joined)
            return
        if self._source.text[spot[1] - 1 : spot[1] + len(key) + 1] == f"{{{key}}}" and ":" not in key:
            raise needs_quotes(Place(self._source, spot[1] - 1, len(key) + 2))
        hint = "Between { and }, a comma starts the next field. Put text that has a comma in quotes, or add the colon."
        if ":" in key:
            raise needs_space(at_key(spot))
        if self._source.text[spot[1] - 1] == "?":
            raise needs_quotes(Place(self._source, spot[1] - 1, len(key) + 1))
        self._parsed.findings.append(
            fault(codes.SYNTAX, at_key(spot), f"{quote(key)} has no colon and no value.", hint)
        )

    def _merge(self, mapping: Map, merged: Any, spot: Spot) -> None:
        for other in merged if isinstance(merged, Seq) else [merged]:
            if not isinstance(other, Map):
                message = "<< copies the fields of an anchor, and this has no fields."
                raise Unreadable(codes.SYNTAX, at_value(spot), message, "Write it like <<: *name.")
            for key, value in other.items():
                if key not in mapping:
                    mapping.put(key, value, other.at[key])

    def _sequence(self, in_brackets: bool | None) -> Seq:
        sequence, following = Seq(), self._next
        sequence.at = spots = []
        while type(event := following()) is not SequenceEndEvent:
            event_type = type(event)
            if event_type is ScalarEvent and event.implicit[0] and event.anchor is None and event.value not in _NULLS:
                value, self._start, self._end = event.value, event.start_mark.index, event.end_mark.index
                if self._end - self._start != len(value):
                    self._check_lone_tag(event)
                    self._check_joined_members()
            else:
                value = self._inside(len(sequence), event)
            start, length = self._start, self._end - self._start
            sequence.append(value)
            spots.append((self._source, start, start, length, length))
        if in_brackets:
            self._include_bracket(event)
        return sequence

    def _alias(self, event: Any) -> Any:
        place = self._place(event)
        if event.anchor not in self._anchors:
            message = f"*{event.anchor} copies an anchor, and no &{event.anchor} is finished earlier in this file."
            raise Unreadable(codes.SYNTAX, place, message, "Move the anchor up. If this is text, put it in quotes.")
        value, self._source.has_aliases = self._anchors[event.anchor], True
        self._unused_on_text.pop(event.anchor, None)
        self._allowance -= limits.count_values(value)
        if self._allowance < 0:
            message = "The aliases in this file copy more values than the limit for a file of its size."
            raise Unreadable(codes.LIMIT, place, message, "Look for aliases of aliases, which multiply.")
        return value

    def _tagged(self, value: Any, event: Any) -> Any:
        tag = event.tag
        if tag in ("!", _STANDARD + "str") and type(event) is ScalarEvent:
            return Quoted(event.value)
        if tag in _PLAIN_TAGS:
            return str(value) if isinstance(value, Quoted) else value
        written = _TAG.search(self._source.text, self._start)
        spot = make_spot(self._source, written.span()) if written else self._last_spot()
        if not self._keep_tags:
            message = f"YAML takes {quote(tag.replace(_STANDARD, '!!'))} as a tag, which has no meaning here."
            hint = "If it is text, put it in quotes. To keep a game's own tags, set keep_tags under [[sources]]."
            self._parsed.findings.append(fault(codes.SYNTAX, at_key(spot), message, hint, path=tuple(self._path[1:])))
            return value
        tagged = value
        if not isinstance(tagged, Map):
            untagged = self._after_anchor_and_tag(self._start), self._end
            tagged = map_of("value", value, make_spot(self._source, untagged))
        self._parsed.put(tagged, (*self._path[1:], "_tag"), Quoted(tag), spot)
        return tagged
