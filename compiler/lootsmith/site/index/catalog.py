"""The entries that the site shows, with their names, addresses and icons."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from ...project.compilation import Compilation, Compiled
from .aliases import is_alias
from .filenames import Stems
from .icons import Icons

DESIGNERS_FOLDER = "designers"


def name_of(entry: Compiled) -> str:
    name = entry.value.get("name")
    return name if isinstance(name, str) and name.strip() else entry.id


def description_of(entry: Compiled) -> str:
    description = entry.value.get("description")
    return description if isinstance(description, str) else ""


def _by_name(entry: Compiled) -> tuple[str, str]:
    return name_of(entry).casefold(), entry.id


class CategoryField(NamedTuple):
    """A field whose value is the id of an entry's category, as an item's `type` names one of the `itemTypes`."""

    field: str
    kind: str


class Catalog:
    def __init__(
        self,
        compilation: Compilation,
        kinds: Iterable[str],
        category_fields: Mapping[str, CategoryField],
        languages: Sequence[str],
    ) -> None:
        """`kinds` are those of the compilation, in the menu's order."""
        self._category_fields = category_fields
        self.compilation = compilation
        self.is_public = compilation.project.site.public
        self.icons = Icons(compilation.project.site.icons)
        self.entries: dict[str, dict[str, Compiled]] = {}  # Only kinds with something to show, in the menu's order.
        for kind in kinds:
            if entries := {key: entry for key, entry in compilation.entries[kind].items() if not is_alias(key)}:
                self.entries[kind] = entries
        self.languages = languages  # The folders of the other editions.
        reserved = ("assets", DESIGNERS_FOLDER, *map(str.lower, languages))
        self.folders = Stems(self.entries if self.is_public else compilation.entries, reserved)
        self._stems: dict[str, Stems] = {}
        self._paths: dict[Compiled, str] = {}
        self.sort_key = cache(_by_name)

    def get(self, kind: str, entry_id: Any) -> Compiled | None:
        """The entry with this id, or None if it is hidden or missing."""
        return self.entries[kind].get(entry_id) if kind in self.entries and isinstance(entry_id, str) else None

    def stems(self, kind: str) -> Stems:
        if kind not in self._stems:
            self._stems[kind] = Stems(self.entries[kind], ("index",))
        return self._stems[kind]

    def list_path(self, kind: str) -> str:
        return f"{self._folder_names[kind]}/index.html"

    def path(self, entry: Compiled) -> str:
        if entry not in self._paths:
            self._paths[entry] = f"{self._folder_names[entry.kind]}/{self.stems(entry.kind).stem_of(entry.id)}.html"
        return self._paths[entry]

    def category(self, entry: Compiled) -> Compiled | None:
        """The visible entry that this one is filed under, if its kind has categories."""
        named_by = self._category_fields.get(entry.kind)
        return self.get(named_by.kind, entry.value.get(named_by.field)) if named_by else None

    def icon(self, entry: Compiled) -> str:
        """The path of an entry's icon, or else of its category's. Empty if neither has one."""
        if self.icons.folder is None:
            return ""
        path = self.icons.path(entry.value.get("icon"))
        if not path and (category := self.category(entry)):
            return self.icons.path(category.value.get("icon"))
        return path

    @cached_property
    def _folder_names(self) -> dict[str, str]:
        return {kind: self.folders.stem_of(kind) for kind in self.entries}
