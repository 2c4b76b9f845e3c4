"""The base class of each format's editor, and the helpers that they share. Editors return edits, and change nothing."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...base.errors import UsageError
from ...base.findings import Place, at_key
from ...base.model import Entry, Map, Pending, Seq, Source, Span, Spot, key_span, members, value_span
from ...base.sheets import Sheet
from ...schema.scalars import coerce_scalar
from ...schema.shape import ANY

Field = tuple[Any, Spot]  # A field's value, and where it is written.


class Edit(NamedTuple):
    """New text for a span of `Source.text`."""

    start: int
    end: int
    text: str = ""


class CannotEdit(UsageError):
    """A change that cannot be made at a place."""

    def __init__(self, place: Place, reason: str) -> None:
        super().__init__(f"{place.file}:{place.line}: {reason}")
        self.place = place
        self.reason = reason


class Editor:
    """Refuses every edit. A format's editor overrides those that it can make."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text

    def replace_scalar(self, span: Span, old: str, new: str) -> list[Edit]:
        """Write `new` in place of the text or number `old`, quoted as the format needs."""
        raise self._unsupported(span)

    def replace_key(self, field: Field, old: str, new: str) -> list[Edit]:
        return self.replace_scalar(key_span(field[1]), old, new)

    def replace_id(self, entry: Entry, new: str, id_keys: frozenset[str]) -> list[Edit]:
        """An entry whose id is its key may repeat it, in a field with one of the names `id_keys`."""
        return self.replace_scalar(key_span(entry.spot), entry.id, new)

    def replace_in_scalar(self, span: Span, old: str, word: str, starts: list[int], new_word: str) -> list[Edit] | None:
        """Replace a word at some offsets of the value `old`, and keep the escapes and line breaks around it.

        None where the word cannot be told from the rest of the written value.
        """
        in_value, in_file = _find_all(word, old, (0, len(old))), _find_all(word, self.text, span)
        if len(in_value) != len(in_file) or not set(starts) <= set(in_value):
            return None
        return [
            Edit(at, at + len(word), new_word) for each, at in zip(in_value, in_file, strict=True) if each in starts
        ]

    def add_to_list(self, entry: Entry, name: str, member: str) -> list[Edit]:
        """Append text to a list that is a field of the entry, and add the field if it is not there."""
        raise self._unsupported(key_span(entry.spot))

    def remove_fields(self, fields: list[Field]) -> list[Edit]:
        """Takes all of a file's at once, since neighbours share their commas and lines."""
        raise self._unsupported(key_span(fields[0][1]))

    def refusal(self, span: Span, reason: str) -> CannotEdit:
        return CannotEdit(Place(self.source, span[0], span[1] - span[0]), reason)

    def _unsupported(self, span: Span) -> CannotEdit:
        if isinstance(self.source, Sheet):
            return self.refusal(span, "Lootsmith does not edit a workbook, which could lose its formulas and its look.")
        return self.refusal(span, "Lootsmith cannot edit this in a file of this format.")

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def indent_before(self, offset: int) -> str | None:
        """The indentation, or None if something else comes before the offset on its line."""
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return self.text[start:offset] if start == 0 or self.text[start - 1] == "\n" else None

    def line_below(self, offset: int, line: str) -> Edit:
        end = self.line_end(offset)
        return Edit(end, end, f"\n{line}")

    def deletions(self, spans: Iterable[Span]) -> list[Edit]:
        """Delete the spans, with the spaces after each and any line that is left empty. A comment beside one stays."""
        widened = []
        for start, end in merged((start, self.after_spaces(end)) for start, end in spans):
            indent = self.indent_before(start)
            if self.text[end : end + 1] not in ("\n", ""):
                widened.append((start, end))
            elif indent is None:
                widened.append((self.before_spaces(start), end))
            else:
                widened.append((start - len(indent), end + 1))
        # Without a line break at the end of the file, the last line takes the one before it.
        return [
            Edit(max(0, start - 1), end - 1) if end > len(self.text) else Edit(start, end)
            for start, end in merged(widened)
        ]

    def after_spaces(self, offset: int) -> int:
        while self.text[offset : offset + 1] in (" ", "\t"):
            offset += 1
        return offset

    def before_spaces(self, offset: int) -> int:
        while offset and self.text[offset - 1] in " \t":
            offset -= 1
        return offset


def keeps_type(old: str, new: str) -> bool:
    """Whether `new` needs no quotes where no schema gives a type: it is text, or a whole number in place of one."""
    value = coerce_scalar(new, ANY)
    return isinstance(value, str) or (type(value) is type(coerce_scalar(old, ANY)) is int and str(value) == new)


def written_list(entry: Entry, name: str) -> tuple[Seq, Spot] | None:
    """The list that an entry sets a field to, or adds to it. None if it does not have the field."""
    if name not in entry.fields:
        return None
    value, spot = entry.fields[name], entry.fields.at[name]
    if isinstance(value, Pending) and value.operations[-1].name in ("$add", "$replace"):
        _, value, spot = value.operations[-1]
    if not isinstance(value, Seq):
        raise CannotEdit(at_key(spot), f"'{name}' is not written as a list here.")
    return value, spot


def spots_in(value: Any, spot: Spot) -> Iterator[Spot]:
    """A value's spot and those of all inside it. In INI and XML, one field can be spread over several places."""
    yield spot
    if isinstance(value, Map | Seq):
        for _, inner, at in members(value):
            yield from spots_in(inner, at)
    elif isinstance(value, Pending):
        for operation in value.operations:
            yield from spots_in(operation.argument, operation.spot)


def whole_span(spot: Spot) -> Span:
    """From the start of the key to the end of the value."""
    key, value = key_span(spot), value_span(spot)
    return min(key[0], value[0]), max(key[1], value[1])


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that touch or overlap joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _find_all(word: str, text: str, span: Span) -> list[int]:
    found, at = [], text.find(word, *span)
    while at >= 0:
        found.append(at)
        at = text.find(word, at + 1, span[1])
    return found
