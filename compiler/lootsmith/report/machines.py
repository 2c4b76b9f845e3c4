"""Formats findings as JSON, as SARIF 2.1.0, and as annotations for GitHub Actions, within GitHub's limits."""

import json
import os
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..base.codes import Code
from ..base.findings import Finding, Place
from ..base.sheets import Sheet
from ..base.wording import count
from ..checks.rules import known_codes
from .text import sanitize

_MOST_RELATED = 100
_MOST_SARIF_RESULTS = 25_000  # GitHub rejects the whole file if it has more.
_MOST_SUMMARY_BYTES = 1_000_000  # GitHub drops a step's summary past 1 MiB. The rest is for what else the step adds.
_IN_MESSAGES, _IN_PROPERTIES = "%\r\n", "%\r\n:,"  # What GitHub wants escaped.


def render_json(findings: Sequence[Finding]) -> str:
    rows = ",\n".join(json.dumps(finding.to_json()) for finding in findings)
    return f"[\n{rows}\n]\n" if rows else "[]\n"


def render_github(findings: Sequence[Finding]) -> str:
    """Errors come first, because GitHub shows only the first few annotations of a step."""
    relative = cache(_relative)
    lines = []
    for finding in _errors_first(findings):
        title = f"{finding.code} in {finding.kind}/{finding.id}" if finding.id else finding.code
        about = {"file": relative(finding.file), **_github_region(finding.place), "title": title}
        properties = ",".join(f"{name}={_percent_coded(str(value), _IN_PROPERTIES)}" for name, value in about.items())
        notes = [f"{relative(at.file)}:{at.label}: {note}" for at, note in finding.notes[:_MOST_RELATED]]
        text = "\n".join(
            map(sanitize, filter(None, [_with_cell(finding.message, finding.place), *notes, finding.hint]))
        )
        lines.append(f"::{finding.severity} {sanitize(properties)}::{_percent_coded(text, _IN_MESSAGES)}\n")
    return "".join(lines)


def _github_region(place: Place) -> dict[str, int]:
    """GitHub takes columns only for an annotation that is on one line."""
    line, end_line = _file_lines(place)
    if end_line > line:
        return {"line": line, "endLine": end_line}
    return {"line": line, "col": place.column, "endLine": end_line, "endColumn": place.end_column}


def _file_lines(place: Place) -> tuple[int, int]:
    """GitHub shows a CSV file as text, where a row is not on the line of its number if an earlier cell has several."""
    if isinstance(place.source, Sheet) and place.source.file_lines:
        line = place.source.file_lines[place.line - 1]
        return line, line
    return place.line, place.end_line


def _with_cell(message: str, place: Place) -> str:
    """GitHub cannot show a cell, so the message names it."""
    return f"{place.label}: {message}" if place.cell else message


def fit_job_summary(markdown: str) -> str:
    """The Markdown, cut at the end of a line if it is too long for GitHub."""
    data = markdown.encode()
    if len(data) <= _MOST_SUMMARY_BYTES:
        return markdown
    end = data.rfind(b"\n", 0, _MOST_SUMMARY_BYTES) + 1
    left_out = count(data.count(b"\n", end), "line")
    return f"{data[:end].decode()}\nThis is cut short by {left_out}. The text and JSON formats have everything.\n"


def sarif_limit_note(findings: Sequence[Finding]) -> str:
    """What `render_sarif` leaves out, or nothing."""
    if len(findings) <= _MOST_SARIF_RESULTS:
        return ""
    return f"The SARIF holds {_MOST_SARIF_RESULTS:,} of {len(findings):,} findings, errors first. JSON has them all."


def render_sarif(findings: Sequence[Finding], plugin_codes: Sequence[Code] = ()) -> str:
    if limit_note := sarif_limit_note(findings):
        findings = _errors_first(findings)[:_MOST_SARIF_RESULTS]
    relative = cache(_relative)
    known = {**known_codes(), **{code.name: code for code in plugin_codes}}
    codes = sorted({finding.code for finding in findings})
    rules = [
        {
            "id": code,
            "shortDescription": {"text": code.rpartition("/")[2].replace("-", " ").capitalize()},
            "fullDescription": _message(known[code].explanation),
            "help": _message(known[code].explanation),
            "defaultConfiguration": {"level": known[code].severity},
        }
        for code in codes
    ]
    results = [
        {
            "ruleId": finding.code,
            "ruleIndex": codes.index(finding.code),
            "level": finding.severity,
            "message": _message(f"{_with_cell(finding.message, finding.place)} {finding.hint}".strip()),
            "locations": [_location(finding.place, relative)],
            "relatedLocations": [
                {"id": index, **_location(place, relative), "message": _message(_with_cell(note, place))}
                for index, (place, note) in enumerate(finding.notes[:_MOST_RELATED])
            ],
            "properties": {"kind": finding.kind, "id": finding.id, "path": finding.path}
            | ({"sheet": finding.sheet, "cell": finding.cell} if finding.cell else {}),
        }
        for finding in findings
    ]
    tool = {"driver": {"name": "lootsmith", "version": version("lootsmith"), "rules": rules}}
    run: dict[str, Any] = {"tool": tool, "columnKind": "unicodeCodePoints", "results": results}
    if limit_note:
        notification = {"level": "warning", "message": _message(limit_note)}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notification]}]
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log) + "\n"


def _errors_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: each.severity != "error")


def _message(text: str) -> dict[str, str]:
    """SARIF reads {0} as a placeholder and [text](address) as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _location(place: Place, relative: Callable[[str], str]) -> dict[str, Any]:
    line, end_line = _file_lines(place)
    region = {"startLine": line, "startColumn": place.column, "endLine": end_line, "endColumn": place.end_column}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(relative(place.file))}, "region": region}}


def _relative(file: str) -> str:
    """From the working folder. On Windows, a file on another drive has no such path."""
    is_reachable = Path(file).absolute().drive == Path.cwd().drive
    return Path(os.path.relpath(file)).as_posix() if is_reachable else file


def _percent_coded(text: str, characters: str) -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in characters})
