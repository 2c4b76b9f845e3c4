"""A project's settings, as the other stages use them. `read.project_file` fills them in from lootsmith.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..base.field_paths import split_path
from ..base.model import Map, Name, Spot
from ..runtime._data.entries import DEFAULT_VARIABLES
from ..schema.kinds import Kind, KindNames, builtin_kinds, plain_kind

Unsaved = Mapping[Path, bytes | None]  # By real path, what to read in place of a file. None counts as deleted.


@dataclass(frozen=True, eq=False)
class RecordSource:
    """Files that hold lists of records in a game's own convention."""

    files: tuple[str, ...]
    kind: str | None = None
    kind_key: str | None = None
    id_key: str = "id"
    proto_key: str = "proto"
    abstract_key: str = "abstract"
    keep_tags: bool = False
    records: tuple[str, ...] = ()  # With any, the files are existing data, and the settings below apply.
    format: str = ""  # For files whose ending does not say it.
    skip: tuple[str, ...] = ()
    id_choices: tuple[str, ...] = ("id",)  # The first that a record has gives its id.
    proto_id_key: str = ""
    inherit_key: str = ""
    pairs: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Each element that is a pair, and what may hold its key.
    spot: Spot | None = field(default=None, compare=False)

    @property
    def header_column(self) -> str | None:
        """In a table, the heading that marks the header row. With None, the first row that is not a note is."""
        return None if self.records else self.id_key

    @property
    def record_depth(self) -> int:
        """How far below the top of a file its records start."""
        return min(len(split_path(each)) for each in self.records)


@dataclass(frozen=True)
class SiteSettings:
    title: str = "Encyclopedia"
    public: bool = False  # Leaves out everything meant for designers, and every hidden entry.
    icons: Path | None = None
    templates: Path | None = None  # Its files take the place of ours that have the same name.
    scenario_runs: int | None = None  # Without it, the balance page plays only as much as is quick.
    language: str = "en"  # The one that the content is written in.


class Waiver(NamedTuple):
    code: str
    kind: str
    id: str
    spot: Spot


class Start(NamedTuple):
    """An entry that is open to players from the outset."""

    kind: str
    id: str
    spot: Spot


@dataclass(eq=False)
class Project:
    folders: tuple[Path, ...]  # The content folders or files, base first and then each mod.
    currency: Name | None = None
    start: list[Start] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=lambda: dict(DEFAULT_VARIABLES))
    variable_spots: dict[str, Spot] = field(default_factory=dict)  # Of those that a project file binds.
    constants: dict[str, float] = field(default_factory=dict)
    hands: list[str] = field(default_factory=list)  # Empty for the usual ones.
    game: Map | None = None  # The [game] table.
    kinds: dict[str, Kind] = field(default_factory=lambda: dict(builtin_kinds()))  # Built in or declared.
    kind_names: KindNames = field(default_factory=lambda: KindNames(builtin_kinds()))
    every_kind: Kind | None = None  # What [kinds."*"] sets, for each kind that is not built in.
    kind_aliases: dict[str, str] = field(default_factory=dict)  # What existing data calls a kind, and its name.
    sources: list[RecordSource] = field(default_factory=list)
    tables: bool = False  # Whether CSV files and workbooks are content, even beside other files.
    ignore: list[str] = field(default_factory=list)
    site: SiteSettings = field(default_factory=SiteSettings)
    severities: dict[str, str] = field(default_factory=dict)
    waivers: list[Waiver] = field(default_factory=list)
    own_files: set[Path] = field(default_factory=set)  # The project file and its schemas, which are not content.
    unsaved: Unsaved = field(default_factory=dict)  # For trying an edit before it is saved.

    def add_kind(self, kind: Kind) -> None:
        self.kinds[kind.name] = kind
        self.kind_names.add(kind.name)
        self.kind_aliases |= dict.fromkeys(kind.aliases, kind.name)

    @property
    def names(self) -> dict[str, str | float]:
        """All that a formula can name, as the runtime's `content.variables` has it."""
        return {**self.variables, **self.constants}

    def kind(self, name: str) -> Kind:
        if name in self.kinds:
            return self.kinds[name]
        return _like(self.every_kind, name) if self.every_kind else plain_kind(name)


@lru_cache(1024)
def _like(kind: Kind, name: str) -> Kind:
    return kind.renamed(name)
