"""Edits CSV and TSV. The spans that it is given are in a `Sheet`, and its edits are to the text of the file."""

import json
import re

from ...base.findings import Place
from ...base.model import Entry, Source, Span, key_span, value_span
from ...base.sheets import Sheet
from ...read.formats._tables.header import JSON_ENDING, STEP
from ...read.formats.csv import cell_pattern, written_cell
from ...read.text import decode
from .editor import CannotEdit, Edit, Editor, Field, spots_in, written_list

_JSON_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*+"|[^\s,:\[\]{}"]++)(\s*:)?')
_Cell = tuple[int, int]  # Its row and column, both from 1.


class CsvEditor(Editor):
    def __init__(self, sheet: Sheet, data: bytes) -> None:
        file = Source(sheet.path, sheet.name)
        decode(data, file)
        super().__init__(file)
        self._sheet = sheet
        self._header = sheet.header
        self._delimiter = sheet.delimiter

    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        cell = self._sheet.position(span[0])
        if self._is_json(cell):
            return self._in_json(cell, old, new, is_key=False)
        start = span[0] - self._sheet.offset(*cell)
        written = self._content(cell)[start : start + span[1] - span[0]]
        return self._within(cell, (start, start + len(written)), written.replace(old, new))

    def replace_in_scalar(self, span: Span, old: str, word: str, starts: list[int], new_word: str) -> None:
        return None  # A cell has no escapes or folded lines to keep.

    def replace_key(self, field: Field, old: str, new: str) -> list[Edit]:
        """The key is a step of the heading over each cell that sets something inside it, or else is in its JSON."""
        edits = []
        for cell in {self._sheet.position(spot[1]) for spot in spots_in(*field)}:
            heading = self._sheet.header_row, cell[1]
            if steps := [step for step in STEP.finditer(self._content(heading)) if step[0] == old]:
                edits += self._within(heading, steps[-1].span(), new)
            elif self._is_json(cell):
                edits += self._in_json(cell, old, new, is_key=True)
        return edits

    def replace_id(self, entry: Entry, new: str, id_keys: frozenset[str]) -> list[Edit]:
        """Each row that adds a member to the entry's list may repeat the id."""
        sheet, column = self._sheet, self._sheet.position(entry.spot[1])[1]
        rows = range(sheet.header_row + 1, len(sheet.file_lines) + 1)
        own = (row for row in rows if sheet.owner(sheet.offset(row, column)) == (entry.kind, entry.id))
        cells = [(row, column) for row in own if self._content((row, column)) == entry.id]
        return [edit for cell in cells for edit in self._within(cell, (0, len(entry.id)), new)]

    def add_to_list(self, entry: Entry, name: str, member: str) -> list[Edit]:
        if (found := written_list(entry, name)) and found[0]:
            last, span = found[0][-1], value_span(found[0].at[-1])
            cell = self._sheet.position(span[0])
            if self._is_json(cell):
                end = self._content(cell).rindex(json.dumps(last, ensure_ascii=False)[-1]) + 1
                return self._within(cell, (end - 1, end), f'", {json.dumps(member, ensure_ascii=False)}')
            if self._header[cell[1] - 1][-1:] in "]0123456789":
                raise self.refusal(span, f"'{name}' has a cell for each member here, and none is free.")
            return self.replace_scalar(span, last, f"{last}, {_as_member(member)}")
        if found:
            raise self.refusal(key_span(found[1]), f"'{name}' has no member to write another beside.")
        headings = ["".join(each.split()).casefold() for each in self._header]
        row = self._sheet.position(entry.spot[1])[0]
        if f"{name}:json".casefold() in headings:
            column = headings.index(f"{name}:json".casefold()) + 1
            return self._filled((row, column), json.dumps([member], ensure_ascii=False))
        if name.casefold() in headings:
            return self._filled((row, headings.index(name.casefold()) + 1), _as_member(member))
        column = max(line.count("\t") for line in self._sheet.text.split("\n")) + 2
        return self._filled((self._sheet.header_row, column), name) + self._filled((row, column), _as_member(member))

    def refusal(self, span: Span, reason: str) -> CannotEdit:
        return CannotEdit(Place(self._sheet, span[0], span[1] - span[0]), reason)

    def _in_json(self, cell: _Cell, old: str, new: str, is_key: bool) -> list[Edit]:
        edits = []
        for token in _JSON_TOKEN.finditer(self._content(cell)):
            is_text = token[1][0] == '"'
            if bool(token[2]) == is_key and (json.loads(token[1]) if is_text else token[1]) == old:
                written = new if new.isdecimal() and not is_text else json.dumps(new, ensure_ascii=False)
                edits += self._within(cell, token.span(1), written)
        return edits

    def _within(self, cell: _Cell, span: Span, text: str) -> list[Edit]:
        """Replace a span of what a cell holds, and put the cell in quotes if it now needs them."""
        start, end = self._cells(cell[0])[cell[1] - 1]
        saved, content = self.text[start:end], self._content(cell)
        is_quoted = saved[:1] == '"'
        before = _unquoted(saved).index(content)  # After any spaces, or the ' that marks text.
        first, last = (_unquoted(saved)[: before + at] for at in span)
        at = [start + len(each) + (1 + each.count('"') if is_quoted else 0) for each in (first, last)]
        # A cell that was saved with no mark, although it could have had one, stays so.
        if not first.strip() and written_cell(content) == content:
            text = written_cell(text)
        if is_quoted:
            return [Edit(at[0], at[1], text.replace('"', '""'))]
        if self._delimiter not in text and '"' not in text:
            return [Edit(at[0], at[1], text)]
        return [Edit(start, end, _quoted(self.text[start : at[0]] + text + self.text[at[1] : end]))]

    def _filled(self, cell: _Cell, text: str) -> list[Edit]:
        """Write in an empty cell, which may be past the end of its row."""
        cells, delimiter = self._cells(cell[0]), self._delimiter
        text = written_cell(text)
        text = _quoted(text) if delimiter in text or '"' in text else text
        if cell[1] <= len(cells):
            return [Edit(*cells[cell[1] - 1], text)]
        end = self.line_end(cells[-1][1])
        return [Edit(end, end, delimiter * (cell[1] - len(cells)) + text)]

    def _cells(self, row: int) -> list[Span]:
        """Where each cell of a row is saved, with its quotes and without the spaces before it."""
        cell = cell_pattern(self._delimiter)
        spans, at = [], self.source.line_start(self._sheet.file_lines[row - 1])
        while found := cell.match(self.text, at):
            spans.append(found.span(1))
            at = found.end()
            if not found[2]:
                break
        return spans

    def _content(self, cell: _Cell) -> str:
        return "".join(self._sheet.row(cell[0])[cell[1] - 1 : cell[1]])

    def _is_json(self, cell: _Cell) -> bool:
        return bool(JSON_ENDING.search(self._header[cell[1] - 1]))


def _as_member(text: str) -> str:
    return f'"{text}"' if "," in text else text


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _unquoted(saved: str) -> str:
    """As a sheet has it, where a tab would end the cell."""
    return (saved[1:-1].replace('""', '"') if saved[:1] == '"' else saved).replace("\t", " ").replace("\u2028", "\n")
