"""The project file that is being worked out, and the records that it is worked out from."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ...read.existing.records import Located
from ...read.raw import Document


@dataclass(eq=False)
class DataFile:
    name: str  # From the top of the folder.
    format: str  # As `Format` names it.
    has_known_ending: bool
    documents: list[Document]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)


@dataclass(eq=False)
class SourceDraft:
    """One [[sources]] table."""

    data: list[DataFile]
    records: list[str]
    skip: list[str]
    kind: str = ""
    kind_key: str = ""
    files: list[str] = field(default_factory=list)
    found: dict[str, list[Located]] = field(default_factory=dict)  # By the word that gives their kind.
    pairs: dict[str, list[str]] = field(default_factory=dict)
    id_key: tuple[str, ...] = ()
    proto_key: str = ""
    proto_id_key: str = ""
    abstract_key: str = ""
    inherit_key: str = ""

    @property
    def format(self) -> str:
        return "" if self.data[0].has_known_ending else self.data[0].format.lower()


class RefDraft(NamedTuple):
    path: str
    targets: tuple[str, ...]
    is_optional: bool = False
    remark: str = ""


@dataclass(eq=False)
class KindDraft:
    """One [kinds.NAME] table."""

    aliases: list[str] = field(default_factory=list)
    id_key: tuple[str, ...] = ()
    name_key: str = ""
    merge: str = ""
    merge_by: dict[str, str] = field(default_factory=dict)
    refs: list[RefDraft] = field(default_factory=list)


@dataclass(eq=False)
class Draft:
    title: str
    sources: list[SourceDraft]
    ignore: list[str]
    kinds: dict[str, KindDraft] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)  # The codes that are lowered from errors.
    unlinked: list[str] = field(default_factory=list)  # Fields that are named like references, and got no line.
    passed_over: list[str] = field(default_factory=list)  # Files in no known format, among others that are data.
    doubts: list[str] = field(default_factory=list)

    def kind(self, name: str) -> KindDraft:
        return self.kinds.setdefault(name, KindDraft())
