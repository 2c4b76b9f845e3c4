"""Findings for programs: as JSON, as SARIF 2.1.0, and as annotations for GitHub Actions."""

import json
import os
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..base.findings import Finding, Place
from ..checks.rules import known_codes
from .text import sanitize

_MOST_RELATED = 100
_IN_MESSAGES, _IN_PROPERTIES = "%\r\n", "%\r\n:,"  # What GitHub wants escaped.


def render_json(findings: Sequence[Finding]) -> str:
    rows = ",\n".join(json.dumps(finding.to_json()) for finding in findings)
    return f"[\n{rows}\n]\n" if rows else "[]\n"


def render_github(findings: Sequence[Finding]) -> str:
    """Errors come first, because GitHub shows only the first few annotations of a step."""
    relative = cache(_relative)
    lines = []
    for finding in sorted(findings, key=lambda each: each.severity != "error"):
        title = f"{finding.code} in {finding.kind}/{finding.id}" if finding.id else finding.code
        about = {"file": relative(finding.file), **_github_region(finding.place), "title": title}
        properties = ",".join(f"{name}={_percent_coded(str(value), _IN_PROPERTIES)}" for name, value in about.items())
        notes = [f"{relative(at.file)}:{at.line}: {note}" for at, note in finding.notes[:_MOST_RELATED]]
        text = "\n".join(map(sanitize, filter(None, [finding.message, *notes, finding.hint])))
        lines.append(f"::{finding.severity} {sanitize(properties)}::{_percent_coded(text, _IN_MESSAGES)}\n")
    return "".join(lines)


def _github_region(place: Place) -> dict[str, int]:
    """GitHub takes columns only for an annotation that is on one line."""
    if place.end_line > place.line:
        return {"line": place.line, "endLine": place.end_line}
    return {"line": place.line, "col": place.column, "endLine": place.end_line, "endColumn": place.end_column}


def render_sarif(findings: Sequence[Finding]) -> str:
    relative = cache(_relative)
    codes = sorted({finding.code for finding in findings})
    rules = [
        {
            "id": code,
            "shortDescription": {"text": code.replace("-", " ").capitalize()},
            "fullDescription": _message(known_codes()[code].explanation),
            "help": _message(known_codes()[code].explanation),
            "defaultConfiguration": {"level": known_codes()[code].severity},
        }
        for code in codes
    ]
    results = [
        {
            "ruleId": finding.code,
            "ruleIndex": codes.index(finding.code),
            "level": finding.severity,
            "message": _message(f"{finding.message} {finding.hint}".strip()),
            "locations": [_location(finding.place, relative)],
            "relatedLocations": [
                {"id": index, **_location(place, relative), "message": _message(note)}
                for index, (place, note) in enumerate(finding.notes[:_MOST_RELATED])
            ],
            "properties": {"kind": finding.kind, "id": finding.id, "path": finding.path},
        }
        for finding in findings
    ]
    tool = {"driver": {"name": "lootsmith", "version": version("lootsmith"), "rules": rules}}
    run = {"tool": tool, "columnKind": "unicodeCodePoints", "results": results}
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log) + "\n"


def _message(text: str) -> dict[str, str]:
    """SARIF reads {0} as a placeholder and [text](address) as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _location(place: Place, relative: Callable[[str], str]) -> dict[str, Any]:
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": quote(relative(place.file))}, "region": region}}


def _relative(file: str) -> str:
    """From the working folder. On Windows, a file on another drive has no such path."""
    is_reachable = Path(file).absolute().drive == Path.cwd().drive
    return Path(os.path.relpath(file)).as_posix() if is_reachable else file


def _percent_coded(text: str, characters: str) -> str:
    return text.translate({ord(character): f"%{ord(character):02X}" for character in characters})
