"""The files of the site in one language, by their paths within that language's folder."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from markupsafe import escape

from ..project.compilation import Compilation
from .changes import Fingerprints, fingerprints
from .index.aliases import SECRET, without_aliases
from .index.catalog import DESIGNERS_FOLDER
from .index.icons import ICON_FOLDER
from .index.own_assets import own_assets
from .index.presented import presented
from .index.redact import redacted
from .index.translated import with_designers_words
from .pages.context import PageContext
from .pages.entry import entry_page
from .pages.overviews import overview_files
from .pages.scripts import script_text
from .render.context import Context
from .render.language import Language, using_language
from .render.words import word


class Edition:
    def __init__(self, game: Compilation, language: Language, folder: str, languages: Sequence[str]) -> None:
        """`game` has its texts in that language. `folder` is one of `languages`, or empty at the top of the site."""
        self.language = language
        self._named = named = presented(with_designers_words(game, language.word))
        shown = redacted(named)
        self._has_aliases = shown is not named
        with using_language(language):
            self.context = PageContext(shown, folder, languages)  # This reads the templates, which may later change.

    def file(self, path: str) -> bytes | None:
        catalog = self.context.catalog
        if path.startswith(ICON_FOLDER) and path in self._icon_paths():
            return catalog.icons.read(path)
        if make := overview_files(self.context).get(path):
            return self.render(path, make)
        if file := self._own_assets.get(path):
            return file.read_bytes()
        folder, _, name = path.partition("/")
        kind = catalog.folders.name_of(folder) if folder != DESIGNERS_FOLDER and name.endswith(".html") else None
        if kind not in catalog.entries:
            return None
        entry = catalog.get(kind, catalog.stems(kind).name_of(name.removesuffix(".html")))
        return self.render(path, partial(entry_page, self.context, entry)) if entry else None

    @cached_property
    def makers(self) -> dict[str, Callable[[], str]]:
        """For `render`, the function that makes each file that is not a copy."""
        catalog, makers = self.context.catalog, overview_files(self.context)
        # Entries that are written together have most in common, and lie together in memory.
        entries = (entry for entry in catalog.compilation.written if catalog.get(entry.kind, entry.id) is entry)
        return makers | {catalog.path(entry): partial(entry_page, self.context, entry) for entry in entries}

    def render(self, path: str, make: Callable[[], str]) -> bytes:
        self.context.page_path = path
        with using_language(self.language):
            text = make()
            if self._has_aliases:
                quote = escape if path.endswith(".html") else script_text
                text = without_aliases(text, str(quote(without_aliases(word(SECRET)))))
        return text.encode("utf-8", "replace")

    def copied_files(self) -> Iterator[tuple[str, bytes]]:
        for path in sorted(self._icon_paths()):
            yield path, self.context.catalog.icons.read(path)
        for path, file in self._own_assets.items():
            if path not in self.makers and path not in self._icon_paths():
                yield path, file.read_bytes()

    def fingerprints(self) -> Fingerprints:
        self.context.page_path = ""
        with using_language(self.language):
            return fingerprints(self.context)

    @cached_property
    def _own_assets(self) -> dict[str, Path]:
        return own_assets(self._named)

    def _icon_paths(self) -> set[str]:
        return self.context.cached(_icon_paths)


def _icon_paths(context: Context) -> set[str]:
    catalog = context.catalog
    icons = (entry.value.get("icon") for entries in catalog.entries.values() for entry in entries.values())
    return set(map(catalog.icons.path, icons)) - {""}
