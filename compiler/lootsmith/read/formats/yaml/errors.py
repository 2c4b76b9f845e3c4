"""Rewords libyaml's errors as the mistake that a designer is likely to have made."""

import re

import yaml

from ....base import codes
from ....base.findings import Place, Unreadable
from ....base.limits import too_deep
from ....base.model import Source
from ....base.wording import colon_hint
from .quotes import open_quote

_NO_BREAK_SPACE = re.compile(r"(?<=[:-])\xa0")
_CLOSED_VALUE = re.compile(r"""[^\n:]*: +(\[[^]]*\]|\{[^}:]*\}|"[^"]*"|'[^']*') *$""")
_NO_SPACE = re.compile(r"""[ \t]*+(?:- ++)*+((?:[^\W\d][\w$.-]*+|[$@][\w-]++|"[^"\n]*+"):(?!//)[^\s:].*)""")
_APOSTROPHE = re.compile(r"'[^'\n]*\w(')\w")
_SCANNING_A_SYMBOL = re.compile(r"while (?:scanning|parsing) an? (?:anchor|alias|tag|block scalar)")
_SYMBOL_BEFORE_TEXT = re.compile(r"[&*!]|[|>][-+0-9]*+ *+[^\s#]")
_LINE_UP = "Line it up with the lines that it belongs with, and check the line above for a missing colon or quote."
_OPEN_QUOTE = "This quote is never closed.", "Add the closing quote."

# A part of libyaml's description, whether the cause is where the construct began, our message, and the hint.
_KNOWN = (
    ("tab character", False, "This line is indented with a tab, and others with spaces.", "Indent with spaces only."),
    (
        "mapping values are not allowed",
        False,
        "This colon starts a field where there cannot be one.",
        "If it is part of a text, put the text in quotes. Otherwise check the indentation, and the colon above.",
    ),
    ("expected ':'", True, "This line has no colon.", "Write a field as name: value, with a space after the colon."),
    ("escape", False, "A backslash between double quotes starts a code.", "Write \\\\, or use single quotes."),
    ("quoted scalar", True, *_OPEN_QUOTE),
    ("',' or ']'", True, "This [ is not closed, or a comma is missing in its list.", "Write a list as [one, two]."),
    ("',' or '}'", True, "This { is not closed, or a comma is missing in it.", "Write fields as {a: 1, b: 2}."),
    ("expected key", False, "This does not fit with the fields above it.", _LINE_UP),
    ("'-' indicator", False, "This does not fit with the list above it.", _LINE_UP),
    ("<document start>", False, "This does not fit with the lines above it.", _LINE_UP),
    ("expected node content", False, "A value is missing before this.", "Look above for an unclosed [ or {."),
)


def explain(error: yaml.YAMLError, source: Source, scanned: str) -> Unreadable:
    """`scanned` is what libyaml was given: the source's text, with some characters swapped."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        offset = len(scanned.encode()[: getattr(error, "position", 0)].decode(errors="ignore"))
        message = "There is an invisible character here that YAML does not allow."
        return Unreadable(codes.SYNTAX, Place(source, offset, 1), message, "Delete it, or retype the line.")
    offset = min(error.problem_mark.index, len(source.text.rstrip()))
    problem = f"{error.problem} {error.context or ''}".strip()
    if "nesting" in problem:  # libyaml's own limit, which it can reach while looking ahead.
        return too_deep(Place(source, offset))
    if (quote := open_quote(scanned, error.problem_mark.index)) is not None:
        return _unclosed(source, quote)
    line_before = source.text.rfind("\n", 0, max(0, source.text.rfind("\n", 0, offset)))
    if pasted := _NO_BREAK_SPACE.search(source.text, line_before + 1, offset + 2):
        message = "This is a no-break space, as text pasted from a web page has, and YAML needs an ordinary one."
        return Unreadable(codes.SYNTAX, Place(source, pasted.start(), 1), message, "Delete it, and type a space.")
    line = source.text.rfind("\n", 0, offset) + 1
    if source.text.startswith("\ufeff", line):
        message = "This line starts with an invisible mark, which is left where two files were joined."
        return Unreadable(codes.SYNTAX, Place(source, line, 1), message, "Delete it, or retype the line.")
    if "cannot start any token" in problem:
        if word := re.match(r"[@`%][^\n:,\]}#]*", source.text[offset : offset + 80]):
            message = f"In YAML, text that starts with {word[0][0]} must be in quotes."
            hint = 'Write "{}", with the quotes.'.format(word[0].rstrip().rstrip("\"'"))
            return Unreadable(codes.SYNTAX, Place(source, offset, len(word[0].rstrip())), message, hint)
        problem = "tab character"
    start = error.context_mark.index if error.context_mark else offset
    if _SCANNING_A_SYMBOL.search(problem) and _SYMBOL_BEFORE_TEXT.match(source.text, start):
        return needs_quotes(_rest_of_line(source, start))
    if "expected ':'" in problem and re.match(r"-\S", source.text[start : start + 2]):
        message, hint = "YAML needs a space after this dash.", "Write a member of a list as - value."
        return Unreadable(codes.SYNTAX, _rest_of_line(source, start), message, hint)
    if "expected ':'" in problem and error.context_mark and (found := _no_space(source, error.context_mark.index)):
        return found
    if "mapping values" in problem and (found := _no_space(source, _text_line_before(source.text, line), offset)):
        return found
    if source.text.startswith(("? ", "?,", "?]", "?}"), offset):
        return needs_quotes(Place(source, offset, 1))
    if "expected key" in problem and (value := _CLOSED_VALUE.match(source.text, line, offset)):
        return needs_quotes(_rest_of_line(source, value.start(1)))
    for part, at_start, message, hint in _KNOWN:
        if part in problem:
            where = error.context_mark.index if at_start and error.context_mark else offset
            return Unreadable(codes.SYNTAX, _rest_of_line(source, where), message, hint)
    hint = "Text that starts with a symbol such as * & ! | > - must be in quotes."
    return Unreadable(codes.SYNTAX, _rest_of_line(source, offset), f"This is not valid YAML: {problem}.", hint)


def _unclosed(source: Source, offset: int) -> Unreadable:
    if apostrophe := _APOSTROPHE.match(source.text, offset):
        message, hint = "This apostrophe ends the quoted text.", "Put double quotes around the text instead."
        return Unreadable(codes.SYNTAX, Place(source, apostrophe.start(1), 1), message, hint)
    return Unreadable(codes.SYNTAX, _rest_of_line(source, offset), *_OPEN_QUOTE)


def _text_line_before(text: str, line: int) -> int:
    """The start of the nearest line above that is not blank."""
    return text.rfind("\n", 0, len(text[:line].rstrip())) + 1


def _no_space(source: Source, start: int, before: int | None = None) -> Unreadable | None:
    """The error for `cost:60` at an offset. YAML takes it for text, and so faults the next colon, which is `before`."""
    found = _NO_SPACE.match(source.text, start)
    if not found or (before is not None and ": " in source.text[start:before]):
        return None
    return needs_space(_rest_of_line(source, found.start(1)))


def needs_space(place: Place) -> Unreadable:
    written = place.source.text[place.offset : place.offset + place.length]
    hint = colon_hint(written) or "Put a space after the colon."
    return Unreadable(codes.SYNTAX, place, "YAML needs a space after this colon.", hint)


def _rest_of_line(source: Source, offset: int) -> Place:
    """libyaml says where an error starts, and not where it ends."""
    return Place(source, offset, len(source.text[offset:].partition("\n")[0].rstrip()))


def needs_quotes(place: Place) -> Unreadable:
    mark = place.source.text[place.offset]
    message = f"In YAML, text that starts with {mark} must be in quotes as a whole."
    hint = "Put single quotes around all of it." if mark == '"' else "Put double quotes around all of it."
    return Unreadable(codes.SYNTAX, place, message, hint)
