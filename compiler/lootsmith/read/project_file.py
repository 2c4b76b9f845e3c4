"""Reads lootsmith.toml and the schemas that it names. Its mistakes are validated and worded like those in content."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..base import codes
from ..base.codes import Code
from ..base.findings import Finding, Place, Unreadable, at_key, at_value, fault
from ..base.languages import TAG_HINT, language_tag
from ..base.model import Map, Name, Source, Spot, make_spot, members, new_map
from ..base.suggest import Speller
from ..base.wording import quote
from ..host.paths import PROJECT_FILE as PROJECT_FILE
from ..host.paths import is_inside, shown_path
from ..project.settings import Project, Start, Unsaved, Waiver
from ..schema.documents import BUILT_IN, SchemaCollector
from ..schema.kinds import Kind, builtin_kinds, kind_name_fault, plain_kind
from ..schema.validate import validate
from .coerce import Coercer
from .existing.settings import declared_references, record_source, require_records
from .schema_files import SchemaFiles
from .text import decode, read_bytes
from .toml import LIST_HINT, parse_toml

if TYPE_CHECKING:
    from ..schema.own_xsd import OwnXsd

_EVERY = "*"


@dataclass
class Settings:
    project: Project
    findings: list[Finding] = field(default_factory=list)  # Those that leave the settings unusable.
    warnings: list[Finding] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # Everything that was read, to tell whether anything has changed.


def read_settings(
    folders: tuple[Path, ...], config: Path | None, known_codes: Mapping[str, Code], unsaved: Unsaved | None = None
) -> Settings:
    """Read `config`, or else the project file of each content folder, where a later one adds to the earlier."""
    settings = Settings(Project(folders, unsaved=unsaved or {}))
    homes = [folder if folder.is_dir() else folder.parent for folder in folders]
    files = [(config, homes[0])] if config else [(project_file_in(home), home) for home in dict.fromkeys(homes)]
    files = [(path, home) for path, home in files if config or path.is_file() or path.resolve() in (unsaved or ())]
    readers = [_ProjectFile(settings, path, home, known_codes) for path, home in files]
    # Any layer's [game] changes the built-in schemas, which every layer's kinds build on.
    for step in (partial(_ProjectFile.read, trusted=config is not None), _ProjectFile.apply):
        for reader in readers:
            try:
                step(reader)
            except Unreadable as error:
                settings.findings.append(error.finding)
    if (game := settings.project.game) is not None and "health" not in game and not settings.findings:
        place = next(at_key(reader.written.at["game"]) for reader in readers if "game" in reader.written)
        hint = 'Under [game], add health = "hp", with the id of the attribute at whose 0 a creature is down.'
        settings.findings.append(fault(codes.MISSING_FIELD, place, "[game] does not say what health is.", hint))
    return settings


def project_file_in(home: Path) -> Path:
    """In any letter case, as Windows and macOS would find it."""
    return max((path for path in home.glob("*.*") if path.name.lower() == PROJECT_FILE), default=home / PROJECT_FILE)


@cache
def project_kind() -> Kind:
    collector = SchemaCollector()
    return Kind("settings", collector.root(BUILT_IN + "project") | {"$defs": collector.definitions})


class _ProjectFile:
    def __init__(self, settings: Settings, path: Path, home: Path, known_codes: Mapping[str, Code]) -> None:
        self._known_codes = known_codes
        self._settings = settings
        self._project = settings.project
        self._path = path
        self.written = new_map()
        self._homes = (path.parent, home)
        self._schemas = SchemaFiles(self._homes, self._find, self._source)

    def read(self, trusted: bool) -> None:
        if not trusted and not is_inside(self._path, self._path.parent):
            place = Place(Source(shown_path(self._path), self._path.name), 0)
            raise Unreadable(codes.UNREADABLE_FILE, place, "This is a link to a file outside the content folder.")
        source = self._source(self._path)
        source.list_hint = LIST_HINT
        kind, findings, spot = project_kind(), self._settings.findings, make_spot(source, (0, 0))
        written = Coercer(findings, is_foreign=True).value(parse_toml(source), kind.shape, spot, ())
        verdict = validate(written, spot, kind, finished=True)
        findings += verdict.findings
        if not findings:
            self.written = verdict.value
        if "game" in self.written:
            self._project.game = _merged(self._project.game or new_map(), self.written["game"])
            for built_in in builtin_kinds(with_game=True).values():
                self._project.add_kind(built_in)

    def apply(self) -> None:
        try:
            self._apply(self.written)
        finally:
            for finding in self._schemas.findings():
                (self._settings.findings if finding.severity == "error" else self._settings.warnings).append(finding)

    def _source(self, path: Path, decode: Callable[[bytes, Source], None] = decode) -> Source:
        source = Source(shown_path(path), path.name)
        decode(read_bytes(path, source, self._project.unsaved), source)
        self._settings.texts += source.path, source.text
        self._project.own_files.add(path.resolve())
        return source

    def _apply(self, written: Map) -> None:
        project = self._project
        if "currency" in written:
            project.currency = Name(written["currency"], written.at["currency"])
        for index, entry in enumerate(written.get("start", ())):
            kind, _, entry_id = entry.partition("/")
            project.start.append(Start(kind, entry_id, written["start"].at[index]))
        for name, path, spot in members(written.get("variables") or new_map()):
            project.variables[name], project.variable_spots[name] = path, spot
        project.constants |= written.get("constants", {})
        for table in ("variables", "constants"):
            for name in written.get(table, {}).keys() & project.variables.keys() & project.constants.keys():
                message, place = f"{name} is both a variable and a constant.", at_key(written[table].at[name])
                raise Unreadable(codes.INVALID_VALUE, place, message, "Rename one of the two.")
        project.hands = list(written.get("hands", project.hands))
        project.tables = written.get("tables", project.tables)
        project.ignore += written.get("ignore", ())
        for name, about, spot in sorted(members(written.get("kinds") or new_map()), key=lambda row: row[0] != _EVERY):
            self._declare(name, about, spot)
        for about in written.get("sources", ()):
            project.sources.append(record_source(about))
            if "kind" in about and about["kind"] not in project.kinds:
                self._declare(about["kind"], new_map(), about.at["kind"])
        for about in written.get("kinds", {}).values():
            require_records(about, project.sources)
        for key, value, spot in members(written.get("site") or new_map()):
            setting: Any = self._folder(value, spot) if key in ("icons", "templates") else value
            if key == "language" and (setting := language_tag(value)) is None:
                message = f"{quote(value)} is not a language."
                self._settings.findings.append(fault(codes.INVALID_VALUE, at_value(spot), message, TAG_HINT))
                continue
            project.site = replace(project.site, **{key: setting})
        for code, severity, spot in members(written.get("checks") or new_map()):
            if self._accepts_code(code, at_key(spot)):
                project.severities[code] = severity
        for waiver in written.get("waivers", ()):
            kind, _, entry_id = waiver["entry"].partition("/")
            if self._accepts_code(waiver["code"], at_value(waiver.at["code"])):
                project.waivers.append(Waiver(waiver["code"], kind, entry_id, waiver.at["entry"]))

    def _accepts_code(self, code: str, place: Place) -> bool:
        """Whether a setting for this code applies. Reports one that is a mistake."""
        if codes.is_of_absent_plugin(code, self._known_codes):
            return False
        if code not in self._known_codes:
            hint = Speller(self._known_codes).hint(code, "Use the code in square brackets at the start of a finding.")
            self._settings.findings.append(fault(codes.INVALID_VALUE, place, f"{quote(code)} is not a check.", hint))
        elif code in codes.OF_EXISTING_DATA and any(each.records for each in self._project.sources):
            return True
        elif not self._known_codes[code].adjustable:
            message = f"{quote(code)} cannot be waived or changed, since such content cannot be compiled as written."
            hint = "Delete this. To put up with old faults for now, use --write-baseline and --baseline."
            self._settings.findings.append(fault(codes.INVALID_VALUE, place, message, hint))
        return code in self._known_codes and self._known_codes[code].adjustable

    def _find(self, name: str) -> Path | None:
        """A file or folder beside the project file, or else in the content folder."""
        return next((h / name for h in self._homes if is_inside(h / name, h) and (h / name).exists()), None)

    def _folder(self, name: str, spot: Spot) -> Path:
        found = self._find(name)
        if found is None or not found.is_dir():
            message = f"There is no folder {quote(name)} inside the content folder."
            raise Unreadable(codes.INVALID_VALUE, at_value(spot), message, "Make it there, or correct the name.")
        return found

    def _xsd(self, name: str, spot: Spot) -> "OwnXsd | None":
        from .formats.xml import FORMAT
        from .xsd_files import read_xsd

        return read_xsd(name, spot, self._find, partial(self._source, decode=FORMAT.decode), self._settings.findings)

    def _declare(self, name: str, about: Map, spot: Spot) -> None:
        name = self._project.kind_names.find(name) or name
        if name != _EVERY and (reason := kind_name_fault(name)):
            raise Unreadable(codes.INVALID_KIND, at_key(spot), reason, "Choose another name for the kind.")
        earlier = self._project.kind(name)
        if earlier.is_for_designers:  # A project may have had a kind of this name before it had [game].
            earlier = plain_kind(name)
        schema = None
        if "schema" in about:
            schema = self._schemas.kind_schema(
                name, about["schema"], about.at["schema"], self._project.game is not None
            )
        kind = Kind(
            name,
            schema or earlier.schema,
            about.get("closed", earlier.closed),
            about["merge"] == "shallow" if "merge" in about else earlier.shallow,
            earlier.merge_by | about.get("merge_by", {}),
            self._xsd(about["xsd"], about.at["xsd"]) if "xsd" in about else earlier.own_xsd,
            about["merge"] == "append" if "merge" in about else earlier.appends,
            declared_references(about.get("refs") or new_map(), earlier.refs),
            tuple(about.get("id_key", earlier.id_key)),
            about.get("name_key", earlier.name_key),
            (*earlier.aliases, *about.get("aliases", ())),
        )
        if name == _EVERY:
            self._project.every_kind = kind
        else:
            self._project.add_kind(kind)
        if schema:
            self._schemas.compile(kind, about.at["schema"])


def _merged(earlier: Map, later: Map) -> Map:
    """A table, with a later layer's keys in place of the earlier's."""
    merged = new_map(earlier)
    for key, value, spot in members(later):
        merged.put(key, _merged(earlier[key], value) if isinstance(earlier.get(key), Map) else value, spot)
    return merged
