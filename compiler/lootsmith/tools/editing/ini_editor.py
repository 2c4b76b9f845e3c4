"""Edits INI."""

import re

from ...base.model import Entry, Span, key_span, value_span
from ...base.wording import quote
from .editor import Edit, Editor, Field, keeps_type, spots_in, whole_span, written_list

_NEEDS_QUOTES = re.compile(r"""[,;#]|^[\s\["']|\s$""")
_STEP = re.compile(r"[^.\s](?:[^.]*[^.\s])?")
_NEXT_FIELD = re.compile(r"^([^\S\n]*+)[^\s;#](?:[^=:\n]*?([^\S\n]*+[=:][^\S\n]*+))?", re.MULTILINE)


class IniEditor(Editor):
    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        start, _ = span
        if self.text[self.line_start(start) : start].strip() == "[":
            return [Edit(*span, new)]  # A section's name has no quotes.
        mark = self.text[start] if self.text[start] in "\"'" and not old.startswith(self.text[start]) else ""
        return [Edit(*span, self._quoted(span, old, new, mark))]

    def replace_key(self, field: Field, old: str, new: str) -> list[Edit]:
        """The key is a step of a dotted name, on each line that sets something inside it."""
        if re.search("[.=:]", new):
            raise self.refusal(key_span(field[1]), f"An INI name cannot have {quote(new)} as one of its parts.")
        names = {key_span(spot) for spot in spots_in(*field) if self.indent_before(spot[1]) is not None}
        edits = []
        for name in sorted(names):
            steps = [step for step in _STEP.finditer(self.text, *name) if step[0] == old]
            edits += [Edit(*step.span(), new) for step in steps[-1:]]
        return edits

    def replace_id(self, entry: Entry, new: str, id_keys: frozenset[str]) -> list[Edit]:
        names, old = "|".join(map(re.escape, id_keys)), re.escape(entry.id)
        field = re.compile(rf"""^[ \t]*(?:{names})[ \t]*[=:][ \t]*((["']?){old}\2)(?!\S)""", re.MULTILINE)
        repeats = [
            found.span(1)
            for found in field.finditer(self.text, entry.spot[1])
            if self.source.owner(found.start(1)) == (entry.kind, entry.id)
        ]
        return [edit for span in {key_span(entry.spot), *repeats} for edit in self.replace_scalar(span, entry.id, new)]

    def add_to_list(self, entry: Entry, name: str, member: str) -> list[Edit]:
        text = self._quoted(key_span(entry.spot), "", member, "") if "," in member else member
        found = written_list(entry, name)
        if found is None:
            below = _NEXT_FIELD.search(self.text, self.line_end(entry.spot[1]))
            indent, equals = (below[1], below[2] or " = ") if below else ("", " = ")
            return [self.line_below(entry.spot[1], f"{indent}{name}{equals}{text}")]
        sequence, spot = found
        if not sequence:
            return [Edit(*value_span(spot), text)]
        last = sequence.at[-1]
        start, end = value_span(last)
        if last[1] == start or not (number := re.search(r"\d+$", self.text[slice(*key_span(last))])):
            return [Edit(end, end, f", {text}")]
        before = self.text[self.line_start(start) : last[1] + number.start()]
        return [self.line_below(end, f"{before}{int(number[0]) + 1}{self.text[key_span(last)[1] : start]}{text}")]

    def remove_fields(self, fields: list[Field]) -> list[Edit]:
        return self.deletions(whole_span(spot) for field in fields for spot in spots_in(*field))

    def _quoted(self, span: Span, old: str, new: str, mark: str) -> str:
        """`mark` is the quote that the old value has, if any."""
        if not mark and keeps_type(old, new) and _NEEDS_QUOTES.findall(new) == _NEEDS_QUOTES.findall(old):
            return new
        for each in f"{mark}\"'":
            if each not in new:
                return f"{each}{new}{each}"
        raise self.refusal(span, "An INI value cannot have both kinds of quote.")
