"""Reads one cell as the raw value of its column's field: percentages, decimal commas, lists and JSON."""

import json
import re
from decimal import Decimal
from functools import cached_property
from typing import Any

from ....base import codes, limits
from ....base.findings import Finding, at_value, fault
from ....base.model import Quoted, Source, Spot, new_map, new_seq, value_span
from ....base.wording import quote
from ....schema.scalars import is_null
from ...lists import split_list
from ...raw import LEFT_OUT
from .grid import FaultyCell, Percentage
from .header import Column

_NUMBER = re.compile(r"([-+]?(?:[0-9][0-9.,]*+|[.,][0-9]++)(?:[eE][-+]?[0-9]{1,3})?)(\s?%)?")
_PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE].*)?")
_DECIMAL_COMMA = re.compile(r"[-+]?(?:[0-9]*|[1-9][0-9]{0,2}(?:\.[0-9]{3})+),[0-9]+(?:[eE].*)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_WITH_MARK = re.compile(r"(?<![^\t\n])[-+]?[0-9]+([.,])[0-9]+ ?%?(?![^\t\n])")
_PADDED = re.compile(r"0[0-9]+")
_DAY_AND_MONTH = re.compile(r"[0-9]{1,2}-[A-Z][a-z]{2}")
_LOCAL_DATE = re.compile(r"[0-9]{1,2}([/.])[0-9]{1,2}\1[0-9]{2}|[0-9]{2}\. [A-Z][a-z]{2}")  # 3/8/26, and 08. Mrz
_SHORTENED = re.compile(r"[1-9][.,][0-9]{4,5}E\+[1-9][0-9]")
_NO_COMMENTS = re.compile(r"(?!)")
_WORDS_AND_SEMICOLONS = re.compile(r"[\w@-]++(?: ?; ?[\w@-]++)++")
_MAY_START_A_NUMBER = frozenset("0123456789+-.,")
# A spreadsheet saves a CSV file's booleans in the language of its menus.
_LOCAL_BOOLEANS = {
    **dict.fromkeys(["WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR", "PRAWDA", "SANT", "ИСТИНА"], "true"),
    **dict.fromkeys(["FALSCH", "FAUX", "FALSO", "ONWAAR", "FAŁSZ", "FALSKT", "ЛОЖЬ"], "false"),
}


def is_own_value(cell: str) -> bool:
    """Whether `CellReader.value` would give this cell as it is, in a column that takes one word or number."""
    if type(cell) is not str:
        return False
    return (cell.isdigit() and cell[0] > "0") if cell[0] in _MAY_START_A_NUMBER else cell not in _LOCAL_BOOLEANS


class CellReader:
    def __init__(self, sheet: Source, delimiter: str, findings: list[Finding]) -> None:
        self._sheet = sheet
        self._delimiter = delimiter
        self._findings = findings

    def value(self, cell: str, column: Column, spot: Spot) -> Any:
        """The raw value of a cell that is not empty, or LEFT_OUT where it has been reported."""
        if type(cell) is FaultyCell:
            is_calc = column.path[-1:] == ("$calc",) and cell[:1] == "="
            hint = "A $calc has no = before it, which makes it the spreadsheet's own formula." if is_calc else cell.hint
            return self._refuse(cell.message, hint, column, spot)
        if column.is_json:
            return self._json(cell, column, spot)
        shape = column.shape
        if "array" in shape.types and "number" not in shape.types and not is_null(cell, shape):
            if cell[0] == "[" and cell[-1] == "]":
                start, end = value_span(spot)
                return split_list(cell[1:-1], spot[0], (start + 1, end - 1), _NO_COMMENTS)
            if _WORDS_AND_SEMICOLONS.fullmatch(cell):
                message = f"{quote(cell)} is read as one member, since only commas set members apart."
                hint = "Write commas in place of the semicolons. If it is one member, put it in double quotes."
                self._findings.append(fault(codes.AMBIGUOUS_TEXT, at_value(spot), message, hint, path=column.path))
            if "," in cell or shape.types_but_null == {"array"}:
                return split_list(cell, spot[0], value_span(spot), _NO_COMMENTS)
        if self._delimiter and type(cell) is str and cell[0].isdigit():
            self._warn_if_converted(cell, column, spot)
        if cell in _LOCAL_BOOLEANS and shape.types_but_null == {"boolean"}:
            return _LOCAL_BOOLEANS[cell]
        if type(cell) is Percentage:
            return _percentage(cell[:-1], column)
        if _PADDED.fullmatch(cell):
            return Quoted(cell)
        may_be_number = not shape.types or not shape.types.isdisjoint(("number", "integer"))
        if not may_be_number or type(cell) is Quoted or not (found := _NUMBER.fullmatch(cell)):
            return cell
        if not self._delimiter and not shape.types and column.steps[-1].key != "$mod":
            return cell  # A workbook would have stored a number.
        number = self._with_decimal_point(found[1], column, spot)
        if number is None:
            return cell
        return _percentage(number, column, is_typed=True) if found[2] else number

    def _warn_if_converted(self, cell: str, column: Column, spot: Spot) -> None:
        """A CSV file holds what the spreadsheet showed. `suspect_values` has the forms that are odd in any format."""
        date = _LOCAL_DATE if column.shape.is_dice else _DAY_AND_MONTH if column.path == ("id",) else None
        if date and date.fullmatch(cell):
            message = f"{quote(cell)} is a date, which is what a spreadsheet makes of a value such as 3-8 or 4/9."
        elif _SHORTENED.fullmatch(cell):
            message = f"{quote(cell)} is how a spreadsheet shortens a long number, whose last digits are then lost."
        else:
            return
        hint = "Type the value again. In the spreadsheet, format its column as Text before you type or paste."
        self._findings.append(fault(codes.SPREADSHEET_VALUE, at_value(spot), message, hint, path=column.path))

    def _with_decimal_point(self, number: str, column: Column, spot: Spot) -> str | None:
        """None for text that is no number, which a number's field then refuses with a hint."""
        allows_commas = self._delimiter not in ("", ",")
        if allows_commas and _THOUSANDS.fullmatch(number):
            mark, other = (",", ".") if "," in number else (".", ",")
            is_usual = mark == ("," if self._delimiter == ";" else ".")
            if other in self._decimal_marks or not (is_usual or mark in self._decimal_marks):
                whole, fraction = number.replace(mark, ""), number.replace(mark, ".")
                message = f"{quote(number)} could be {whole} or {fraction}, as its {quote(mark)} may mark thousands."
                hint = f"It is read as {fraction}. Write {whole}, or {number}0 for the fraction."
                self._findings.append(fault(codes.AMBIGUOUS_TEXT, at_value(spot), message, hint, path=column.path))
        if _PLAIN.fullmatch(number):
            return number
        if allows_commas and _DECIMAL_COMMA.fullmatch(number):
            return number.replace(".", "").replace(",", ".")
        if not column.shape.types and re.fullmatch(r"[-+]?[0-9]+,[0-9]+|[0-9]{1,3}([.,][0-9]{3})+(\.[0-9]+)?", number):
            message = f"{quote(number)} is read as text, since a number here has no marks but a decimal point."
            hint = "Write a number like 1234.5, and a list or text in a column whose heading ends in :json."
            self._findings.append(fault(codes.AMBIGUOUS_TEXT, at_value(spot), message, hint, path=column.path))
        return None

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The marks that the sheet's numbers have where they cannot be marking thousands."""
        return {found[1] for found in _WITH_MARK.finditer(self._sheet.text) if not _THOUSANDS.fullmatch(found[0])}

    def _json(self, cell: str, column: Column, spot: Spot) -> Any:
        hint = 'Write text in double quotes, a list like [1, "a"], and a group of fields like {"a": 1}.'
        try:
            # Numbers stay as they were typed, for the schema to type, and pairs keep a key that is written twice.
            parsed = json.loads(cell, parse_int=_Typed, parse_float=_Typed, object_pairs_hook=tuple)
            if not column.steps and not isinstance(parsed, tuple):
                return self._refuse("A column named only :json holds a group of fields.", hint, column, spot)
            return _raw(parsed, spot, len(column.steps))
        except json.JSONDecodeError as error:
            message = f"This column holds JSON, and this cell is not valid JSON at its character {error.pos + 1}."
            return self._refuse(message, hint, column, spot)
        except RecursionError:
            raise limits.too_deep(at_value(spot)) from None
        except ValueError as error:
            return self._refuse(str(error), "Correct the JSON.", column, spot)

    def _refuse(self, message: str, hint: str, column: Column, spot: Spot) -> Any:
        self._findings.append(fault(codes.INVALID_CELL, at_value(spot), message, hint, path=column.path))
        return LEFT_OUT


def _percentage(number: str, column: Column, is_typed: bool = False) -> str:
    # A typed +10% is very likely a $mod that is not in a $mod column, so it stays text, which a number's field refuses.
    if column.steps[-1].key == "$mod" or (is_typed and number[0] == "+" and not column.is_in_percent):
        return f"{number}%"
    return number if column.is_in_percent else f"{(Decimal(number) / 100).normalize():f}"


class _Typed(str):
    """A JSON number, as it was typed."""


def _raw(value: Any, spot: Spot, depth: int) -> Any:
    if depth >= limits.NESTING:
        raise limits.too_deep(at_value(spot))
    if isinstance(value, tuple):
        mapping = new_map()
        for key, inner in value:
            if key in mapping:
                raise ValueError(f"{quote(key)} is set twice in this cell.")
            mapping.put(_whole_characters(key), _raw(inner, spot, depth + 1), spot)
        return mapping
    if isinstance(value, list):
        sequence = new_seq()
        for inner in value:
            sequence.put(_raw(inner, spot, depth + 1), spot)
        return sequence
    if isinstance(value, float):
        raise ValueError("JSON has no NaN or Infinity.")
    if type(value) is str:
        return Quoted(_whole_characters(value))
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _whole_characters(text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise ValueError("This has a \\u escape that is only half of a character.")
    return text
