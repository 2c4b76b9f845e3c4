"""Finds the mentions in the project files. Each is read again, since a later layer's hides what an earlier one says."""

from collections.abc import Iterator
from pathlib import Path

from ...base.model import Map, Source, Span, Steps
from ...host.paths import shown_path
from ...link.mods import leaves
from ...project.settings import Project
from ...read.project_file import PROJECT_FILE
from ...read.text import decode, read_bytes
from ...read.toml import parse_toml
from .mentions import Occurrences, Text
from .target import Target


def project_files(project: Project, config: Path | None) -> list[Map]:
    paths = [config.resolve()] if config else [each for each in project.own_files if each.name.lower() == PROJECT_FILE]
    tables = []
    for path in sorted(paths):
        source = Source(shown_path(path), path.name)
        decode(read_bytes(path, source, project.unsaved), source)
        tables.append(parse_toml(source))
    return tables


def add_project_file(table: Map, occurrences: Occurrences, target: Target) -> None:
    for path, value, spot in leaves(table):
        if isinstance(value, str) and (spans := list(_spans(path, value, occurrences, target))):
            occurrences.add(Text(spot, False, str(value)), path, spans)


def _spans(path: Steps, text: str, occurrences: Occurrences, target: Target) -> Iterator[Span]:
    match path:
        case ("currency",):
            yield from occurrences.as_reference(text, ("items",))
        case ("game", "health"):
            yield from occurrences.as_reference(text, ("attributes",))
        case ("game", *_):
            yield from occurrences.in_roll(text)
        case ("variables", _):
            yield from occurrences.in_path(text)
        case ("hands", *_):
            yield from occurrences.as_slot(text)
        case ("start", *_) | ("waivers", _, "entry") if text == f"{target.kind}/{target.old}":
            yield len(target.kind) + 1, len(text)
