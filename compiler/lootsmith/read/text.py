"""Reads a file and decodes it into a `Source`, with LF line ends and ordinary spaces for indentation."""

import json
import re
from pathlib import Path

from ..base import codes, limits
from ..base.findings import Finding, Place, Unreadable, fault
from ..base.model import Source
from ..project.settings import Unsaved

_PASTED_INDENT = re.compile(r"^ ?\xa0[ \xa0]*", re.MULTILINE)  # What a web page gives in place of spaces.
_CONTROLS = [chr(code) for code in range(32) if chr(code) not in "\t\n\r"]
_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7}|\|{7}|={7})(?: .*)?$", re.MULTILINE)
_SAVE_AGAIN = "Open it in a text editor and save it as UTF-8."


def read_bytes(path: Path, source: Source, unsaved: Unsaved) -> bytes:
    if unsaved and (data := unsaved.get(path.resolve())) is not None:
        return data
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            message = f"This file is larger than {limits.FILE_BYTES // 2**20} MB."
            raise Unreadable(codes.LIMIT, Place(source, 0), message, "Split it into smaller files.")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(
            codes.UNREADABLE_FILE, Place(source, 0), f"This file cannot be opened: {error.strerror}."
        ) from error


def decode(data: bytes, source: Source, declared_encoding: str | None = None) -> None:
    """Fill in the source's text. Every character keeps the line and column that it has in the saved file."""
    source.encoding = encoding = declared_encoding or json.detect_encoding(data)
    try:
        source.text = normalize(data.decode(encoding))
    except UnicodeDecodeError as error:
        source.text = normalize(data.decode(encoding, "replace"))
        _refuse_binary(source)
        message = f"This file is not text in {encoding.upper().removesuffix('-SIG')}: a character here cannot be read."
        raise Unreadable(
            codes.SYNTAX, Place(source, max(0, source.text.find("\ufffd")), 1), message, _SAVE_AGAIN
        ) from error
    except (LookupError, UnicodeError) as error:
        message = f"This file says that its encoding is '{encoding}', which is not a known one."
        raise Unreadable(
            codes.SYNTAX, Place(source, 0), message, 'Write encoding="utf-8", and save it as UTF-8.'
        ) from error
    _refuse_binary(source)
    _refuse_conflict(source)


def normalize(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _PASTED_INDENT.sub(lambda found: " " * len(found[0]), text) if "\xa0" in text else text


def blame_foreign_line(finding: Finding) -> Finding:
    """Reword a syntax error on a line that belongs to no format: a conflict marker, or a fence pasted from Markdown."""
    if finding.code != codes.SYNTAX.name:
        return finding
    source = finding.place.source
    line = source.offset(finding.line, 1)
    if source.text.startswith("```", line):
        message = "This line is Markdown, which came along when the text was pasted."
        return fault(codes.SYNTAX, Place(source, line, 3), message, "Delete each line that starts with ```.")
    marker = _CONFLICT_MARKER.match(source.text, line)
    return _conflict(source, marker).finding if marker else finding


def _refuse_conflict(source: Source) -> None:
    """Before parsing, since a conflict inside a long text is valid syntax."""
    text = source.text
    start = 0 if text.startswith("<<<<<<<") else text.find("\n<<<<<<<") + 1
    marker = _CONFLICT_MARKER.match(text, start)
    if marker and 0 < text.find("\n=======\n", start) < text.rfind("\n>>>>>>>"):
        raise _conflict(source, marker)


def _conflict(source: Source, marker: re.Match[str]) -> Unreadable:
    message = "This line marks a merge conflict: two people changed the same lines."
    hint = "Keep the lines that are right, and delete the others and the <<<<<<<, ======= and >>>>>>> lines."
    return Unreadable(codes.SYNTAX, Place(source, marker.start(), len(marker[0])), message, hint)


def _refuse_binary(source: Source) -> None:
    if "\0" in source.text:
        source.text = ""
        hint = "If it is not content, move it out of the content folder. Otherwise save it as UTF-8 text."
        raise Unreadable(codes.SYNTAX, Place(source, 0), "This is not a text file.", hint)
    if found := [each for each in _CONTROLS if each in source.text]:  # Ten times as quick as a pattern.
        at = min(map(source.text.index, found))
        message = f"There is an invisible control character here (U+{ord(source.text[at]):04X}), which is not text."
        raise Unreadable(codes.SYNTAX, Place(source, at, 1), message, "Delete it, or retype the line.")
