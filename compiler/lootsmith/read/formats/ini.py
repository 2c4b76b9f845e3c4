"""Reads INI: a section for each id, with dotted keys. configparser gives no positions and reads % and DEFAULT."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from ...base import codes, limits
from ...base.findings import Finding, Place, Unreadable, at_key, fault
from ...base.model import Map, Quoted, Seq, Source, Span, Spot, Steps, key_span, make_spot, members, new_map, rebuilt
from ...schema.kinds import plain_kind
from ...schema.scalars import is_null
from ...schema.shape import Shape
from ..lists import split_list
from ..raw import ParsedFile, Record
from . import Format, ReadContext
from ._plain_ini import plain_ini

_SECTION = re.compile(r"\[(.*?)\]\s*(?:[;#].*)?")
_FIELD = re.compile(r"([^\s=:][^=:]*)([=:])\s*(.*)")
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')\s*(?:[;#].*)?""")
_COMMENT = re.compile(r"\s(?:;|#(?=\s))")
_COMMENT_LINE = re.compile(r"\n[^\S\n]*+[;#].*")
_ANY_COMMENT = re.compile(r";|\s#")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+(?=\n)")
_WORDS = re.compile(r"[^\W\d] +[^\W\d]")
_MARK_AS_TEXT = re.compile(r"#\s*\d|;-?[()]")  # As in "#1" and ";)".
_INDENTED_COMMENT = re.compile(r"\n([^\S\n]++)([;#].*)")
_COMMENTS_BELOW = re.compile(r"(?:\s*\n[^\S\n]*+[;#].*)*+")


@dataclass
class _Line:
    key: str
    key_spot: Spot
    parts: list[Span]  # The value, and the blank and indented lines that continue it.
    indent: int
    may_continue: bool  # It is indented under free text, so it may have been meant as more of that.


def _parse(source: Source, context: ReadContext) -> ParsedFile:
    if source.is_existing:
        return plain_ini(source)
    has_mixed_kinds = context.convention and context.convention.kind_key
    shape = (plain_kind("record") if has_mixed_kinds else context.project.kind(context.kind or "items")).written_shape
    parsed = ParsedFile()
    for name, spot, lines in _sections(source, shape):
        fields = new_map()
        for line in lines:
            _set(parsed, fields, line, shape)
        parsed.records.append(Record(name, _with_lists(fields, shape, is_entry=True), spot))
    return parsed


FORMAT = Format(
    "INI",
    (".ini",),
    _parse,
    list_hint="Number the members from 0, as in onAttack.0.id.",
    has_dotted_names=True,
    ignored_names=("desktop.ini",),
)


def _sections(source: Source, shape: Shape) -> list[tuple[str, Spot, list[_Line]]]:
    sections: list[tuple[str, Spot, list[_Line]]] = []
    last: _Line | None = None
    for found in re.finditer(r"(?m)^([^\S\n]*+)([^\s;#].*)", source.text):
        indent, text, start = len(found[1]), found[2].rstrip(), found.start(2)
        field = _FIELD.fullmatch(text)
        is_under = last is not None and indent > last.indent
        under_free_text = is_under and last is not None and _is_free_text(_shape_at(shape, last.key))
        is_known = field and not under_free_text and is_under and shape.field_like(field[1].strip())
        is_surely_field = field and (field[2] == "=" or is_known) and " " not in field[1].strip()
        if section := _SECTION.fullmatch(text):
            name, name_start = section[1].strip(), start + section.end(1) - len(section[1].lstrip())
            sections.append((name, make_spot(source, (name_start, name_start + len(name))), []))
            last = None
        elif last and is_under and not is_surely_field:
            blanks = _BLANK_LINE.finditer(source.text, last.parts[-1][1], start)
            last.parts += [*((blank.end(), blank.end()) for blank in blanks), (start, start + len(text))]
        elif not field or text.startswith("["):
            hint = "Start an entry with [id], and write each field as name = value. Indent a text's further lines."
            raise Unreadable(
                codes.SYNTAX, Place(source, start, len(text)), "This line is neither a section nor a field.", hint
            )
        elif not sections:
            hint = "Put the entry's id in square brackets above it, such as [sword]."
            raise Unreadable(
                codes.SYNTAX, Place(source, start, len(text)), "This field comes before any section.", hint
            )
        else:
            key, value = field[1].strip(), (start + field.start(3), start + len(text))
            last = _Line(key, make_spot(source, (start, start + len(key))), [value], indent, under_free_text)
            sections[-1][2].append(last)
    return sections


def _set(parsed: ParsedFile, fields: Map, line: _Line, shape: Shape) -> None:
    steps = [step.strip() for step in line.key.split(".")]
    if len(steps) >= limits.NESTING:
        raise limits.too_deep(at_key(line.key_spot))
    if not all(steps):
        raise Unreadable(
            codes.SYNTAX, at_key(line.key_spot), "This name has a dot with nothing beside it.", "Delete that dot."
        )
    if indexed := re.fullmatch(r"(.*\w)\[(\d+)\](.*)", line.key):
        hint = "Write {}.{}{}.".format(*indexed.groups())
        raise Unreadable(codes.SYNTAX, at_key(line.key_spot), "A position in a list is written with a dot.", hint)
    if line.may_continue and not shape.field_like(steps[0]):
        message = "This indented line is read as a field, and not as more of the text above it."
        hint = "If it is a field, line it up with the others. If it is text, join it to the line above."
        parsed.findings.append(fault(codes.AMBIGUOUS_TEXT, at_key(line.key_spot), message, hint, path=(steps[0],)))
    path: Steps = ()
    for step in steps:
        key = shape.field_like(step) or step
        path, shape = (*path, key), _inner(shape, key)
        if len(path) == len(steps):
            parsed.put(fields, path, *_value(parsed, line, shape, path))
            return
        if not isinstance(fields.get(key), Map):
            inner = new_map()
            parsed.put(fields, path, inner, line.key_spot)
            fields = inner
        else:
            fields = fields[key]


def _inner(shape: Shape, key: str) -> Shape:
    if key.startswith("$"):
        return shape.argument(key)
    return shape.child(0 if key.isdecimal() and "array" in shape.types else shape.aliases.get(key, key))


def _shape_at(shape: Shape, name: str) -> Shape:
    for step in map(str.strip, name.split(".")):
        shape = _inner(shape, shape.field_like(step) or step)
    return shape


def _is_free_text(shape: Shape) -> bool:
    return shape.types_but_null == {"string"} and not (shape.link or shape.options)


def _value(parsed: ParsedFile, line: _Line, shape: Shape, path: Steps) -> tuple[Any, Spot]:
    source = line.key_spot[0]
    parts = list(dropwhile(lambda part: part[0] == part[1], line.parts)) or line.parts
    whole = "\n".join([source.text[start:end] for start, end in parts])
    quoted = _QUOTED.fullmatch(whole)
    text, warning = (quoted[1], None) if quoted else _without_comment(whole, shape)
    if text.startswith('"') and whole.count('"') == 1:
        hint = "Add the closing quote, or delete this one."
        warning = "This quote is never closed, so it is kept as part of the value.", hint
    start, end = parts[0][0], parts[text.count("\n")][0] + len(text.rpartition("\n")[2])
    if warning:
        parsed.findings.append(
            fault(codes.AMBIGUOUS_TEXT, Place(source, start, parts[-1][1] - start), *warning, path=path)
        )
    spot = make_spot(source, key_span(line.key_spot), (start, end))
    in_brackets = text.startswith("[") and text.endswith("]")
    is_list = shape.types_but_null == {"array"} and not is_null(text, shape)
    if _is_free_text(shape) or (not shape.types and not in_brackets and _WORDS.search(text)):
        parsed.findings += _comments_in_text(line, path)
    if (quoted and is_list) or (in_brackets and (not shape.types or "array" in shape.types)):
        return split_list(text[1:-1], source, (start + 1, end - 1), _COMMENT_LINE), spot
    if quoted:
        return Quoted(text[1:-1]), spot
    if text and "array" in shape.types and "number" not in shape.types and ("," in text or is_list):
        return split_list(text, source, (start, end), _COMMENT_LINE), spot
    return text or (Quoted("") if _is_free_text(shape) and "null" not in shape.types else ""), spot


def _comments_in_text(line: _Line, path: Steps) -> Iterator[Finding]:
    """Warn of indented comment lines that stand between the lines of a text, or follow it and read as more of it."""
    source, start, end = line.key_spot[0], line.parts[0][1], line.parts[-1][1]
    below = _COMMENTS_BELOW.match(source.text, end)
    assert below is not None  # The pattern also matches nothing.
    for found in _INDENTED_COMMENT.finditer(source.text, start, below.end()):
        if len(found[1]) > line.indent and (found.start() < end or _MARK_AS_TEXT.match(found[2])):
            message = f"This line starts with {found[2][0]}, so it is read as a comment and left out of the text."
            hint = "If it is text, join it to the line above. If it is a comment, do not indent it."
            place = Place(source, found.start(2), len(found[2].rstrip()))
            yield fault(codes.AMBIGUOUS_TEXT, place, message, hint, path=path)


def _without_comment(text: str, shape: Shape) -> tuple[str, tuple[str, str] | None]:
    """The value less any comment after it, and a message and a hint if it is unclear whether that is a comment."""
    is_free_text = _is_free_text(shape)
    comment = (_COMMENT if is_free_text or not shape.types else _ANY_COMMENT).search(text)
    if not comment:
        return text, None
    if is_free_text:
        message = f"The part from {comment[0].strip()} on looks like a comment, but is kept as part of the text."
        hint = "Put a comment on a line of its own. If it is part of the text, put the whole text in quotes."
        return text, (message, hint)
    value = text[: comment.start()]
    is_separator = "array" in shape.types and comment[0] == ";" and value[-1:].strip()
    rest = text[comment.start() :].lstrip()
    is_text = not shape.types and (_MARK_AS_TEXT.match(rest) or (_WORDS.search(value) and value[0] != "["))
    if is_separator or is_text or "\n" in rest:
        message = f"The part from {comment[0].strip()} on is read as a comment, and left out."
        hint = "Put a comment on a line of its own, commas between the members of a list, and text in quotes."
        return value.rstrip(), (message, hint)
    return value.rstrip(), None


def _with_lists(value: Any, shape: Shape, is_entry: bool = False) -> Any:
    """Turn mappings whose keys are all numbers into lists, unless the schema wants a mapping."""
    if not isinstance(value, Map):
        return value
    rows = [(key, _with_lists(inner, _inner(shape, key)), spot) for key, inner, spot in members(value)]
    if rows and not is_entry and all(key.isdecimal() and len(key) < 10 for key in value):
        rows.sort(key=lambda row: int(row[0]))
        if "array" in shape.types or (not shape.types and [int(row[0]) for row in rows] == list(range(len(rows)))):
            return rebuilt(Seq(), rows)
    return rebuilt(value, rows)
