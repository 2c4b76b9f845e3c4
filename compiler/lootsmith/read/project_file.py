"""Reads lootsmith.toml and the schemas that it names. Its mistakes are validated and worded like those in content."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import jsonschema_rs

from ..base import codes
from ..base.codes import Code
from ..base.findings import Finding, Place, Unreadable, at_key, at_key_and_value, at_value, fault
from ..base.model import Map, Name, Seq, Source, Spot, make_spot, members, new_map
from ..base.names import fold
from ..base.suggest import Speller
from ..base.wording import listing, quote
from ..host.paths import is_inside, shown_path
from ..project.settings import Project, RecordSource, Waiver
from ..schema.documents import BUILT_IN, BadReference, SchemaCollector
from ..schema.kinds import Kind, kind_name_fault, kind_schema
from ..schema.validate import validate
from .coerce import Coercer
from .formats.json import parse_json
from .raw import ParsedFile
from .text import decode, read_bytes
from .toml import LIST_HINT, parse_toml

PROJECT_FILE = "lootsmith.toml"
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")


@dataclass
class Settings:
    project: Project
    findings: list[Finding] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # Everything that was read, to tell whether anything has changed.


def read_settings(folders: tuple[Path, ...], config: Path | None, known_codes: Mapping[str, Code]) -> Settings:
    """Read `config`, or else the project file of each content folder, where a later one adds to the earlier."""
    settings = Settings(Project(folders))
    homes = [folder if folder.is_dir() else folder.parent for folder in folders]
    files = [(config, homes[0])] if config else [(_project_file(home), home) for home in dict.fromkeys(homes)]
    for path, home in files:
        if config or path.is_file():
            try:
                _ProjectFile(settings, path, home, known_codes).read(trusted=config is not None)
            except Unreadable as error:
                settings.findings.append(error.finding)
    return settings


def _project_file(home: Path) -> Path:
    """In any letter case, as Windows and macOS would find it."""
    return max((path for path in home.glob("*.*") if path.name.lower() == PROJECT_FILE), default=home / PROJECT_FILE)


@cache
def _project_kind() -> Kind:
    collector = SchemaCollector()
    return Kind("settings", collector.root(BUILT_IN + "project") | {"$defs": collector.definitions})


class _ProjectFile:
    def __init__(self, settings: Settings, path: Path, home: Path, known_codes: Mapping[str, Code]) -> None:
        self._known_codes = known_codes
        self._settings = settings
        self._project = settings.project
        self._path = path
        self._homes = (path.parent, home)
        self._schema_sources: dict[str, Source] = {}

    def read(self, trusted: bool) -> None:
        if not trusted and not is_inside(self._path, self._path.parent):
            place = Place(Source(shown_path(self._path), self._path.name), 0)
            raise Unreadable(codes.UNREADABLE_FILE, place, "This is a link to a file outside the content folder.")
        source = self._source(self._path)
        source.list_hint = LIST_HINT
        kind, findings, spot = _project_kind(), self._settings.findings, make_spot(source, (0, 0))
        written = Coercer(findings).value(parse_toml(source), kind.shape, spot, ())
        findings += validate(written, spot, kind, finished=True).findings
        if not findings:
            self._apply(written)

    def _source(self, path: Path) -> Source:
        source = Source(shown_path(path), path.name)
        decode(read_bytes(path, source), source)
        self._settings.texts.append(source.text)
        self._project.own_files.add(path.resolve())
        return source

    def _apply(self, written: Map) -> None:
        project = self._project
        if "currency" in written:
            project.currency = Name(written["currency"], written.at["currency"])
        for name, path, spot in members(written.get("variables") or new_map()):
            project.variables[name], project.variable_spots[name] = path, spot
        project.ignore += written.get("ignore", ())
        for name, about, spot in members(written.get("kinds") or new_map()):
            self._declare(name, about, spot)
        for about in written.get("sources", ()):
            project.sources.append(RecordSource(**about | {"files": tuple(about["files"]), "spot": about.at["files"]}))
            if "kind" in about and about["kind"] not in project.kinds:
                self._declare(about["kind"], new_map(), about.at["kind"])
        for key, value, spot in members(written.get("site") or new_map()):
            setting: Any = self._folder(value, spot) if key in ("icons", "templates") else value
            project.site = replace(project.site, **{key: setting})
        for code, severity, spot in members(written.get("checks") or new_map()):
            project.severities[self._code(code, at_key(spot))] = severity
        for waiver in written.get("waivers", ()):
            kind, _, entry_id = waiver["entry"].partition("/")
            code = self._code(waiver["code"], at_value(waiver.at["code"]))
            project.waivers.append(Waiver(code, kind, entry_id, waiver.at["entry"]))

    def _code(self, code: str, place: Place) -> str:
        if code not in self._known_codes:
            hint = Speller(self._known_codes).hint(code, "Use the code in square brackets at the start of a finding.")
            self._settings.findings.append(fault(codes.INVALID_VALUE, place, f"{quote(code)} is not a check.", hint))
        elif not self._known_codes[code].adjustable:
            message = f"{quote(code)} cannot be waived or changed, since such content cannot be compiled as written."
            hint = "Delete this. To put up with old faults for now, use --write-baseline and --baseline."
            self._settings.findings.append(fault(codes.INVALID_VALUE, place, message, hint))
        return code

    def _find(self, name: str) -> Path | None:
        """A file or folder beside the project file, or else in the content folder."""
        return next((h / name for h in self._homes if is_inside(h / name, h) and (h / name).exists()), None)

    def _folder(self, name: str, spot: Spot) -> Path:
        found = self._find(name)
        if found is None or not found.is_dir():
            message = f"There is no folder {quote(name)} inside the content folder."
            raise Unreadable(codes.INVALID_VALUE, at_value(spot), message, "Make it there, or correct the name.")
        return found

    def _declare(self, name: str, about: Map, spot: Spot) -> None:
        name = next((known for known in self._project.kinds if fold(known) == fold(name)), name)
        if reason := kind_name_fault(name):
            raise Unreadable(codes.INVALID_KIND, at_key(spot), reason, "Choose another name for the kind.")
        earlier = self._project.kind(name)
        self._project.kinds[name] = kind = Kind(
            name,
            self._schema(name, about["schema"], about.at["schema"]) if "schema" in about else earlier.schema,
            about.get("closed", earlier.closed),
            about["merge"] == "shallow" if "merge" in about else earlier.shallow,
            earlier.merge_by | about.get("merge_by", {}),
        )
        try:
            _ = kind.validator, kind.shape
        except (ValueError, TypeError, AttributeError, re.error, RecursionError) as error:
            message = f"This schema cannot be used: {str(error).splitlines()[0]}."
            hint = "Check its patterns, and what each $ref points at."
            raise Unreadable(codes.INVALID_SCHEMA, at_value(about.at["schema"]), message, hint) from error

    def _schema(self, kind: str, file: str, spot: Spot) -> dict[str, Any]:
        try:
            return kind_schema(kind, file.replace("\\", "/"), cache(self._load_schema))
        except BadReference as error:
            source = self._schema_sources[error.file]
            offset = source.text.find(f'"{error.reference}"')
            place = Place(source, offset, len(error.reference) + 2) if offset >= 0 else Place(source, 0)
            message = f"The reference {quote(error.reference)} cannot be followed."
            raise Unreadable(codes.INVALID_SCHEMA, place, message, f"{error}.") from error
        except LookupError as error:
            message = f"The schema {quote(file)} cannot be read."
            raise Unreadable(codes.INVALID_SCHEMA, at_value(spot), message, f"{error.args[0]}.") from error
        except (RecursionError, TypeError, AttributeError) as error:
            message = f"The schema {quote(file)} is nested too deeply, or refers to something that is no schema."
            raise Unreadable(codes.INVALID_SCHEMA, at_value(spot), message, "Check each $ref in it.") from error

    def _load_schema(self, name: str) -> Any:
        path = self._find(name)
        if path is None or not path.is_file():
            raise LookupError("There is no such file inside the content folder")
        self._schema_sources[name] = source = self._source(path)
        parsed = parse_json(source)  # For its positions, its wording of syntax errors, and its limit on nesting.
        try:
            schema = json.loads(source.text)
            if not isinstance(schema, dict):
                raise json.JSONDecodeError("A schema is a group of keywords in { }", source.text, 0)
            jsonschema_rs.meta.validate({word: value for word, value in schema.items() if word != "$schema"})
        except json.JSONDecodeError as error:
            message = f"This is not a JSON Schema: {error.msg}."
            raise Unreadable(codes.INVALID_SCHEMA, Place(source, error.pos), message, "Write plain JSON.") from error
        except jsonschema_rs.ValidationError as error:
            message = f"This is not valid JSON Schema 2020-12: {error.message}."
            hint = "Correct this keyword."
            if error.instance_path[-1:] == ["type"]:
                message, hint = "This is not a JSON Schema type.", f"Use {listing(_TYPES)}."
            raise Unreadable(
                codes.INVALID_SCHEMA, _place_of(error.instance_path, parsed, source), message, hint
            ) from error
        return schema


def _place_of(path: list[str | int], parsed: ParsedFile, source: Source) -> Place:
    """The member of a JSON file that a path leads to."""
    place, rows = Place(source, 0), list[tuple[Any, Any, Spot]](parsed.records)
    for step in path:
        for key, value, spot in rows:
            if str(key) == str(step):
                place, rows = at_key_and_value(spot), members(value) if isinstance(value, Map | Seq) else []
                break
    return place
