"""Parses a gettext PO file into messages with their places.

Babel and polib give no columns, and both silently drop the last letter of a line that lacks its closing quote.
"""

import codecs
import re
from dataclasses import dataclass, field

from ..base import codes
from ..base.findings import Place, Unreadable
from ..base.model import Source
from ..base.wording import quote
from ..project.po_files import Message

_LINE = re.compile(r"\S.*")
_KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?)(?![\w\[])\s*|")
_STRING = re.compile(r'"((?:[^"\\]++|\\[abfnrtv"\\]|\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{2})*+)')
_EXAMPLE = 'A message is a msgctxt line, a msgid line and a msgstr "…" line. A comment starts with #.'


@dataclass
class _Draft:
    """The lines of one message."""

    strings: dict[str, list[bytes]] = field(default_factory=dict)  # By keyword, the pieces of its text.
    places: dict[str, Place] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)  # By the mark after the #.
    is_obsolete: bool = False

    @property
    def last(self) -> str:
        return next(reversed(self.strings), "")

    @property
    def expected(self) -> tuple[str, ...]:
        """The keywords that can come next in this message."""
        if self.last.startswith("msgstr["):
            return (f"msgstr[{int(self.last[7]) + 1}]",)
        after = {"": ("msgid", "msgctxt"), "msgctxt": ("msgid",), "msgid": ("msgstr", "msgid_plural")}
        return (after | {"msgid_plural": ("msgstr[0]",)}).get(self.last, ())

    @property
    def is_whole(self) -> bool:
        return self.last.startswith("msgstr")


def parse_po(source: Source) -> list[Message]:
    """Raises `Unreadable` at the first line that is not valid."""
    drafts = [_Draft()]
    for found in _LINE.finditer(source.text):
        line = found[0].rstrip()
        is_obsolete = line.startswith("#~")
        if is_obsolete:
            line = f"#{line[2:]}" if line.startswith("#~|") else line[2:].lstrip()
        place = Place(source, found.start() + len(found[0].rstrip()) - len(line), len(line))
        if drafts[-1].is_whole and line.startswith(("#", "msgctxt", "msgid ", 'msgid"', "msgid\t")):
            drafts.append(_Draft())
        draft = drafts[-1]
        if line.startswith("#"):
            mark = line[1:2] if line[1:2] in (".", ":", ",", "|") else ""
            draft.comments.setdefault(mark, []).append(line[1 + len(mark) :].removeprefix(" "))
        elif line:
            draft.is_obsolete = is_obsolete
            _add_line(draft, line, place)
    draft = drafts[-1]
    if draft.last and not draft.is_whole:
        raise _fault(draft.places[draft.last], f"This message ends without its {draft.expected[0]} line.", _EXAMPLE)
    if not draft.last and len(drafts) > 1:  # A comment at the very end is kept with the message before it.
        drafts[-2].comments.setdefault("", []).extend(draft.comments.get("", ()))
    return [_message(draft) for draft in drafts if draft.is_whole]


def _add_line(draft: _Draft, line: str, place: Place) -> None:
    start = _KEYWORD.match(line)
    assert start
    if keyword := start[1]:
        if keyword not in draft.expected:
            wanted = f"a {draft.expected[0]} line" if not draft.is_whole else "the next message"
            raise _fault(place, f"A {keyword} line cannot stand here, where {wanted} should be.", _EXAMPLE)
        draft.strings[keyword], draft.places[keyword] = [], place
    elif not (draft.last and line.startswith('"')):
        hint = 'A text that goes on over several lines has "quotes" round each line. ' + _EXAMPLE
        raise _fault(place, "This line is not part of a message.", hint)
    draft.strings[draft.last].append(_string(line, start.end(), place))
    first = draft.places[draft.last]
    draft.places[draft.last] = first._replace(length=place.offset + place.length - first.offset)


def _string(line: str, start: int, place: Place) -> bytes:
    found = _STRING.match(line, start)
    end = found.end() if found else start
    if found and line[end:] == '"':
        return codecs.escape_decode(found[1].encode())[0]
    here = Place(place.source, place.offset + min(end, len(line) - 1), 1)
    if not found:
        raise _fault(here, "The text here does not start with a straight quote.", 'Write it "like this".')
    if end == len(line):
        raise _fault(here, "This text has no closing quote.", 'End the line with a straight ".')
    if line[end] == '"':
        raise _fault(here, "This quote ends the text, but the line goes on.", 'Inside a text, write a quote as \\".')
    message = f"{quote(line[end : end + 2])} means nothing in a PO file."
    raise _fault(here, message, "Write a backslash as \\\\, and a new line as \\n.")


def _message(draft: _Draft) -> Message:
    texts = {keyword: _decoded(pieces, draft.places[keyword]) for keyword, pieces in draft.strings.items()}
    forms = [keyword for keyword in texts if keyword.startswith("msgstr")]
    comments = draft.comments.get
    return Message(
        texts.get("msgctxt"),
        texts["msgid"],
        texts.get("msgid_plural"),
        tuple(texts[keyword] for keyword in forms),
        flags=tuple(re.findall(r"[^,\s][^,]*", ",".join(comments(",", ())))),
        comments=tuple(comments("", ())),
        about=tuple(comments(".", ())),
        references=tuple(re.findall(r"(?:\u2068.*?\u2069|\S)+", " ".join(comments(":", ())))),
        previous=_previous_source(comments("|", [])),
        is_obsolete=draft.is_obsolete,
        places=(next(iter(draft.places.values())), *(draft.places[keyword] for keyword in forms)),
    )


def _decoded(pieces: list[bytes], place: Place) -> str:
    try:
        return b"".join(pieces).decode()
    except UnicodeDecodeError as error:
        raise _fault(place, "A code after a backslash here is no letter.", "Type the letter itself.") from error


def _previous_source(lines: list[str]) -> str | None:
    """It is only a comment, so one that is damaged is no fault."""
    found = re.search(r'(?m)^msgid\s+(".*(?:\n".*)*)', "\n".join(lines))
    pieces = [piece[1] for line in found[1].split("\n") if (piece := _STRING.match(line))] if found else []
    return codecs.escape_decode("".join(pieces).encode())[0].decode(errors="replace") or None


def _fault(place: Place, message: str, hint: str) -> Unreadable:
    return Unreadable(codes.SYNTAX, place, message, hint)
