"""Edits YAML, in block and in flow style."""

import json
import re
from typing import Any

import yaml

from ...base.model import Seq, Span, Spot, key_span, value_span
from ...project.settings import Project
from ...read.formats import ReadContext
from ...read.formats.yaml.reader import parse_yaml
from ...read.raw import Record
from .editor import Edit, keeps_type, whole_span
from .json_editor import JsonEditor, WrittenMapping

_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*+\s++)*+")
_COLON_THEN_NOTHING = re.compile(r"[ \t]*+:(?=[ \t]*+[\n#])")
_FLOW_MARKS = frozenset(",[]{}")


class YamlEditor(JsonEditor):
    gap = re.compile(r"(?:\s++|#[^\n]*+)*+")

    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        start, end = self._bare(span)
        style = self.text[start]
        if style == "'" and new.isprintable():
            return [Edit(start, end, "'{}'".format(new.replace("'", "''")))]
        if style in "|>" and self.text.endswith(old.strip(), start, end) and new.strip().isprintable():
            return [Edit(end - len(old.strip()), end, new.strip())]
        is_plain = style not in '"|>' and _can_be_plain(old, new)
        return [Edit(start, end, new if is_plain else json.dumps(new, ensure_ascii=False))]

    def scalar(self, text: str) -> str:
        return text if _can_be_plain("", text) else super().scalar(text)

    def records(self) -> list[Record]:
        return parse_yaml(self.source, ReadContext(Project(()), None, None, frozenset())).records

    def add_field(self, id_field: Record, fields: list[Record], text: str) -> list[Edit]:
        if id_field not in fields:
            start, end = self._bare(value_span(id_field.spot))
            if not fields and self.text.startswith("<<", start, end):
                return [Edit(start, start, f"{text}\n{self.indent_before(start)}")]
        if not fields or self._is_flow(fields[0].spot):
            return super().add_field(id_field, fields, text)
        indents = (self.indent_before(each.spot[1]) for each in fields)
        first = fields[0].spot[1]
        after_dash = self.text[self.line_start(first) : first].replace("-", " ")
        indent = next((each for each in indents if each is not None), after_dash)
        above = (value_span if id_field in fields else key_span)(id_field.spot)[1]
        return [self.line_below(above, indent + text)]

    def append_without_brackets(self, sequence: Seq, spot: Spot, text: str) -> list[Edit]:
        start, _ = self._bare(value_span(spot))
        if sequence.at[-1][2] == spot[2]:
            return super().append_without_brackets(sequence, spot, text)
        return [self.line_below(value_span(spot)[1], f"{self.indent_before(start) or ''}- {text}")]

    def remove_members(self, mapping: WrittenMapping, keys: set[int]) -> list[Edit]:
        first = mapping.members[0].spot
        if self._is_flow(first):
            return super().remove_members(mapping, keys)
        spans = [whole_span(each.spot) for each in mapping.members if each.spot[1] in keys]
        kept = [each.spot[1] for each in mapping.members if each.spot[1] not in keys]
        if not kept and mapping.spot and "<<" not in self.text[slice(*value_span(mapping.spot))]:
            # With no fields, a block would be null.
            colon = _COLON_THEN_NOTHING.match(self.text, key_span(mapping.spot)[1])
            if colon and self.next_token(colon.end()) == first[1]:
                return [Edit(colon.end(), colon.end(), " {}"), *self.deletions(spans)]
            return [Edit(*spans[0], "{}"), *self.deletions(spans[1:])]
        if first[1] in keys and self.indent_before(first[1]) is None and "#" not in self.text[first[1] : kept[0]]:
            spans.append((first[1], kept[0]))  # The next field moves up to the list's dash.
        return self.deletions(spans)

    def _is_flow(self, member: Spot) -> bool:
        return self.text.startswith((",", "}", "]"), self.next_token(whole_span(member)[1]))

    def _bare(self, span: Span) -> Span:
        """A value's span without its anchor and tag. Refuses an alias."""
        found = _ANCHOR_AND_TAG.match(self.text, *span)
        start = found.end() if found else span[0]
        if self.text.startswith("*", start, span[1]):
            raise self.refusal(span, "This is a YAML alias, so its value is shared with the anchor.")
        return start, span[1]


def _can_be_plain(old: str, new: str) -> bool:
    """PyYAML is asked too, since a game's own loader may follow YAML 1.1, where `no` is false."""
    if not keeps_type(old, new) or (_FLOW_MARKS.isdisjoint(old) and not _FLOW_MARKS.isdisjoint(new)):
        return False
    try:
        loaded: Any = yaml.load(f"- {new}", yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError):
        return False
    return new.isprintable() and type(loaded[0]) in (str, int) and str(loaded[0]) == new
