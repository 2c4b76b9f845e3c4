"""Makes entries from the records of one file. Every record becomes one, and keeps its fields under their own names."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from ...base import codes, limits
from ...base.field_paths import KEY
from ...base.findings import Finding, at_key, fault
from ...base.model import Entry, Map, Name, Quoted, Seq, Source, Spot, Steps, make_spot, map_of, members, new_map
from ...base.wording import listing, quote
from ...project.settings import Project, RecordSource
from ...schema.kinds import Kind
from ...schema.scalars import coerce_scalar
from ...schema.shape import BOOLEAN
from ..coerce import Coercer
from ..discovery import ContentFile
from ..raw import LIST_MEMBER, TEXT_FIELD, ParsedFile
from .ids import FILE, GROUP, NUMBER, ids_of, kind_named, own_kind_name, part_of, too_many_ids
from .records import Located, documents, locate, put_beside
from .values import typed

KEY_FIELD = "_key"


def existing_entries(
    parsed: ParsedFile, source: Source, file: ContentFile, project: Project, findings: list[Finding]
) -> Iterator[Entry]:
    settings = file.convention
    assert settings is not None
    maker = _Maker(settings, file, project, findings)
    trees = documents(parsed, source)
    findings += parsed.findings
    further_ids = 0
    for number, record in enumerate((each for tree in trees for each in locate(tree, settings, findings)), 1):
        entries = maker.entries(record, number)
        further_ids += len(entries) - 1
        if further_ids > limits.VARIANTS:
            raise too_many_ids(Name(entries[0].id, entries[0].spot))
        for entry in reversed(entries):  # So that the first id is the record's owner, and the others have no text.
            record.spot[0].begin_entry(record.spot[1], entry.kind, entry.id)
        yield from entries


def as_flag(value: Any) -> bool | None:
    flag = coerce_scalar(value, BOOLEAN) if isinstance(value, str) else value
    return flag if isinstance(flag, bool) else None


def parent_names(value: Any, spot: Spot) -> tuple[Name, ...] | None:
    """None for a value that is neither an id nor a list of them."""
    if type(value) is Map and TEXT_FIELD in value:  # A pair that has further attributes.
        value, spot = value[TEXT_FIELD], value.at[TEXT_FIELD]
    rows = members(value) if isinstance(value, Seq) else [(0, value, spot)]
    if not all(each is None or isinstance(each, str) for _, each, _ in rows):
        return None
    return tuple([Name(str(each), at) for _, each, at in rows if each])


class _Maker:
    def __init__(self, settings: RecordSource, file: ContentFile, project: Project, findings: list[Finding]) -> None:
        self._kind_of_file = file.kind and project.kind(project.kind_names.find(file.kind) or file.kind)
        self._is_xml = file.format.name == "XML"
        self._settings = settings
        self._project = project
        self._findings = findings
        self._kinds: dict[str, Kind] = {}

    def entries(self, record: Located, number: int) -> list[Entry]:
        settings, value = self._settings, record.value
        raw = new_map(value) if type(value) is Map else map_of(TEXT_FIELD, value, record.spot) if value else new_map()
        kind = self._kind(record, raw, number)
        choices = kind.id_key or settings.id_choices
        names = ids_of(record, raw, number, choices, kind.name)
        alias = self._alias(raw)
        parents = self._take_parents(raw)
        abstract, own_name = self._take_abstract(record, raw, choices, kind)
        if alias and (abstract or not names):
            names, abstract = [Name(f"@{alias.text}", alias.spot)], True
        elif own_name:
            names = [own_name]
        elif not names:
            names = [self._made_up_id(record, number, choices, kind)]
        if record.is_key_data and record.key != names[0].text and settings.kind_key != KEY:
            put_beside(raw, KEY_FIELD, Quoted(record.key or ""), record.spot)
        replaced: list[Steps] = [(settings.proto_id_key,)] if settings.proto_id_key else []
        if settings.inherit_key:
            raw = _without_inherit_marks(raw, settings.inherit_key, (), replaced, self._is_xml)
        fields, has_operators = self._typed(raw, kind, names)
        return [
            Entry(
                kind.name,
                text,
                spot,
                fields,
                parents,
                abstract,
                has_operators,
                None,
                alias and alias.text,
                tuple(replaced),
            )
            for text, spot in names
        ]

    def _kind(self, record: Located, raw: Map, number: int) -> Kind:
        if self._kind_of_file:
            return self._kind_of_file
        key = self._settings.kind_key or FILE
        word = (part_of(record, raw, number, key, "") or (None,))[0]
        if not isinstance(word, str):
            word, key = own_kind_name(PurePosixPath(record.spot[0].name).stem), FILE
            message = f"This record has no {quote(self._settings.kind_key or key)}, so its file's name gives its kind."
            place = at_key(record.spot)
            self._findings.append(fault(codes.GUESSED_KIND, place, message, "Add it, as one word."))
        if word not in self._kinds:
            self._kinds[word] = self._project.kind(kind_named(word, self._project))
        kind = self._kinds[word]
        if len(kind.aliases) <= 1 and key in raw:
            raw.take(key)
        elif len(kind.aliases) > 1 and key in (KEY, GROUP):  # The kind no longer says which of them it was.
            put_beside(raw, KEY_FIELD, Quoted(word), record.spot)
        return kind

    def _take_parents(self, raw: Map) -> tuple[Name, ...] | None:
        key = self._settings.proto_key
        parents = parent_names(raw[key], raw.at[key]) if key and key in raw else None
        if parents is not None and type(raw[key]) is not Map:
            raw.take(key)
        return parents

    def _alias(self, raw: Map) -> Name | None:
        key = self._settings.proto_id_key
        if not key or not raw.get(key) or not isinstance(raw[key], str):
            return None
        return Name(str(raw[key]), raw.at[key])

    def _take_abstract(
        self, record: Located, raw: Map, choices: tuple[str, ...], kind: Kind
    ) -> tuple[bool | None, Name | None]:
        """The field holds true or false, or else the id of a record that has no other. Any other text is data."""
        key = self._settings.abstract_key
        if not key or not isinstance(raw.get(key), str):
            return None, None
        flag = as_flag(raw[key] or "false")
        written = tuple([each for each in choices if each == KEY or not each.startswith("$")])
        if flag is None and any(name.text != raw[key] for name in ids_of(record, raw, 0, written, kind.name)):
            return None, None
        value, spot = raw.take(key)
        return (True, Name(str(value), spot)) if flag is None else (flag, None)

    def _made_up_id(self, record: Located, number: int, choices: tuple[str, ...], kind: Kind) -> Name:
        source = record.spot[0]
        made = f"{PurePosixPath(source.name).with_suffix('')}-{number}"
        message = f"This record has no {listing(map(quote, choices))}, so its id is made from its place in the file."
        hint = f'Give it an id. If it needs none, set id_key = "{FILE}+{NUMBER}" under [kinds.{kind.name}].'
        self._findings.append(fault(codes.MISSING_FIELD, at_key(record.spot), message, hint, severity="warning"))
        return Name(made, make_spot(source, (record.spot[1], record.spot[1])))

    def _typed(self, raw: Map, kind: Kind, names: list[Name]) -> tuple[Map, bool]:
        if "id" in raw and raw["id"] in (names[0].text, [name.text for name in names]):
            raw.take("id")
        for key in ("id", "hidden", "formerIds") if kind.is_plain else ("id",):
            # Every entry has these three, so a game's own field of the same name gives way.
            if key in raw and not (key == "hidden" and type(typed(raw[key], raw.at[key])) is bool):
                put_beside(raw, f"_{key}", *raw.take(key))
        if kind.is_plain:
            return typed(raw, names[0].spot), False
        coercer = Coercer(self._findings, kind.closed, is_foreign=True)
        fields = coercer.mapping(raw, kind.shape, names[0].spot, ())
        return (fields if isinstance(fields, Map) else new_map()), coercer.found_operator


def _without_inherit_marks(fields: Map, mark: str, path: Steps, replaced: list[Steps], is_xml: bool) -> Any:
    """Take out each `mark`, and add the path of each that is false to `replaced`."""
    if len(path) >= limits.NESTING:
        return fields
    made = new_map(fields)
    for key, inner in fields.items():
        if type(inner) is Map:
            made[key] = _without_inherit_marks(inner, mark, (*path, key), replaced, is_xml)
    if (flag := as_flag(made.get(mark))) is None:
        return made
    made.take(mark)
    if not flag:
        replaced.append(path)
    # Only the mark made an XML element a group of fields.
    is_wrapper = is_xml and path and list(made) in ([], [LIST_MEMBER], [TEXT_FIELD])
    return next(iter(made.values()), None) if is_wrapper else made
