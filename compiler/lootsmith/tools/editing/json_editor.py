"""Edits JSON. YAML's editor builds on this one, since YAML's flow style has the same brackets and commas."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...base.model import Entry, Map, Seq, Span, Spot, key_span, members, value_span
from ...read.formats.json import parse_json
from ...read.raw import Record
from .editor import Edit, Editor, Field, keeps_type, whole_span, written_list


@dataclass(eq=False)
class WrittenMapping:
    """A mapping with just the members that stand in it, in the order of the file."""

    spot: Spot | None  # None for the top of the file.
    members: list[Record] = field(default_factory=list)


class JsonEditor(Editor):
    gap = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)  # Space and comments.

    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        is_number = self.text[span[0]] != '"' and new.isdecimal() and keeps_type(old, new)
        return [Edit(*span, new if is_number else self.scalar(new))]

    def replace_id(self, entry: Entry, new: str, id_keys: frozenset[str]) -> list[Edit]:
        _, record = self._record(entry)
        fields = self._members_of(record) if record.spot[1] == entry.spot[1] else []
        repeats = [value_span(each.spot) for each in fields if each.key in id_keys and each.value == entry.id]
        return [edit for span in (key_span(entry.spot), *repeats) for edit in self.replace_scalar(span, entry.id, new)]

    def add_to_list(self, entry: Entry, name: str, member: str) -> list[Edit]:
        if found := written_list(entry, name):
            return self._append(*found, self.scalar(member))
        holder, id_field = self._record(entry)
        fields = holder.members if id_field.spot[1] != entry.spot[1] else self._members_of(id_field)
        if empty := next((each for each in fields if each.key == name), None):
            start, end = value_span(empty.spot)
            return [Edit(start, end, f"{' ' * (self.text[start - 1] == ':')}[{self.scalar(member)}]")]
        return self.add_field(id_field, fields, f"{self.scalar(name)}: [{self.scalar(member)}]")

    def remove_fields(self, fields: list[Field]) -> list[Edit]:
        by_mapping: dict[WrittenMapping, set[int]] = {}
        for _, spot in fields:
            if spot[1] not in self._mappings:
                raise self.refusal(key_span(spot), "This is not written as a field of its own.")
            by_mapping.setdefault(self._mappings[spot[1]], set()).add(spot[1])
        return [edit for mapping, keys in by_mapping.items() for edit in self.remove_members(mapping, keys)]

    def scalar(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def records(self) -> list[Record]:
        return parse_json(self.source).records

    def next_token(self, offset: int) -> int:
        found = self.gap.match(self.text, offset)
        return found.end() if found else offset

    def add_field(self, id_field: Record, fields: list[Record], text: str) -> list[Edit]:
        """`id_field` is the entry itself where its id is its key, and otherwise one of its `fields`."""
        if fields:
            return [self._insert_after((id_field if id_field in fields else fields[0]).spot, text)]
        start, end = value_span(id_field.spot)
        if self.text[start : start + 1] == "{":
            return [Edit(start + 1, start + 1, text)]
        return [Edit(start, end, f"{' ' * (self.text[start - 1] == ':')}{{{text}}}")]

    def remove_members(self, mapping: WrittenMapping, keys: set[int]) -> list[Edit]:
        """`keys` has the offset of each member to remove."""
        spans = []
        spare_comma = None  # The one after the last member that stays.
        for member in mapping.members:
            start, end = whole_span(member.spot)
            comma = self.next_token(end)
            has_comma = self.text.startswith(",", comma)
            if start not in keys:
                spare_comma = comma
            else:
                spans += [(start, end), *[(comma, comma + 1)] * has_comma]
        edits = self.deletions(spans)
        if spare_comma is None or has_comma or start not in keys:
            return edits
        start, end, _ = edits[-1]
        if start == self.after_spaces(spare_comma + 1):  # As in { "a": 1, "b": 2 }, where the last space stays.
            return [*edits[:-1], Edit(spare_comma, self.before_spaces(end))]
        return [*edits, Edit(spare_comma, spare_comma + 1)]

    def _append(self, sequence: Seq, spot: Spot, text: str) -> list[Edit]:
        start, end = value_span(spot)
        if self.text[start] != "[":
            return self.append_without_brackets(sequence, spot, text)
        return [self._insert_after(sequence.at[-1], text) if sequence else Edit(end - 1, end - 1, text)]

    def append_without_brackets(self, sequence: Seq, spot: Spot, text: str) -> list[Edit]:
        """For a lone value that stands for a list of it."""
        start, end = value_span(spot)
        return [Edit(start, start, "["), Edit(end, end, f", {text}]")]

    def _insert_after(self, member: Spot, text: str) -> Edit:
        """Add a member, on a line of its own if the one before it has one."""
        start, end = whole_span(member)
        indent, comma = self.indent_before(start), self.next_token(end)
        if indent is None:
            return Edit(end, end, f", {text}")
        line_end = self.line_end(comma)
        comma_ends_line = self.text.startswith(",", comma) and self.next_token(comma + 1) > line_end
        if comma_ends_line and "/*" not in self.text[comma:line_end]:
            return self.line_below(comma, f"{indent}{text},")  # So that a comment stays beside its member.
        return Edit(end, end, f",\n{indent}{text}")

    def _record(self, entry: Entry) -> tuple[WrittenMapping, Record]:
        """The member whose key or value is the entry's id, and the mapping that it is in."""
        for mapping in dict.fromkeys(self._mappings.values()):
            for member in mapping.members:
                if entry.spot[1] in member.spot[1:3]:
                    return mapping, member
        raise self.refusal(key_span(entry.spot), "This id is not written as a key or a field.")

    def _members_of(self, record: Record) -> list[Record]:
        start, end = value_span(record.spot)
        spots = record.value.at.values() if isinstance(record.value, Map) else ()
        return next((self._mappings[spot[1]].members for spot in spots if start <= spot[1] < end), [])

    @cached_property
    def _mappings(self) -> dict[int, WrittenMapping]:
        """By the offset of each key, the mapping that it is written in."""
        found: dict[int, WrittenMapping] = {}
        seen: set[int] = set()

        def visit(rows: list[Any], spot: Spot | None) -> None:
            mapping = WrittenMapping(spot)
            for key, value, at in rows:
                if isinstance(key, str) and found.setdefault(at[1], mapping) is mapping:  # YAML's << copies keys.
                    mapping.members.append(Record(key, value, at))
                if isinstance(value, Map | Seq) and id(value) not in seen:
                    seen.add(id(value))
                    visit(members(value), at)

        visit(self.records(), None)
        return found
