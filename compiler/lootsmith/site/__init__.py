"""The encyclopedia: renders a compilation as the files of a static site, with a folder for each other language.

Nothing is worked out until a file is asked for, and then only what that file needs, so that one page is quick.
Imports run one way: `pages` uses `render`, which uses `index`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from ..analysis.translations import chain_for, translations
from ..host.cores import parallel_map
from ..project.compilation import Compilation
from ..project.po_files import SITE
from .changes import Fingerprints, combined
from .edition import Edition
from .index.secret_names import SecretNames
from .index.translated import language_folders, translated
from .render.language import Language
from .render.templating import template_faults

__all__ = ["Site", "template_faults"]

T = TypeVar("T")

_PAGES_FOR_MORE_CORES = 500


class Site:
    """Making a site or asking for a file raises `Unreadable` if one of the project's own templates is broken."""

    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        self._folders = language_folders(compilation)
        self._editions = {
            "": Edition(compilation, self._language(compilation.project.site.language), "", self._folders)
        }

    def __reduce__(self) -> tuple[object, ...]:
        return Site, (replace(self._compilation, _results={}),)  # A spawned worker works out the rest again.

    def file(self, path: str) -> bytes | None:
        """One file, by its path from the top of the site."""
        edition, within = self._locate(path)
        return edition.file(within)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Every file with its path, in any order."""
        return self.save(lambda _path, data: data, self.made_paths)

    @cached_property
    def made_paths(self) -> list[str]:
        """Those of the files that are not copies."""
        return [prefix + path for prefix, edition in self._by_prefix().items() for path in edition.makers]

    def save(self, put: Callable[[str, bytes], T], paths: Sequence[str]) -> Iterator[tuple[str, T]]:
        """Yield these of `made_paths`, and each copy's path, with what `put` gives. That may be called in a worker."""
        is_large = len(self.made_paths) > _PAGES_FOR_MORE_CORES
        yield from parallel_map(lambda path: put(path, self._make(path)), paths, is_large)
        for prefix, edition in self._by_prefix().items():
            yield from ((prefix + path, put(prefix + path, data)) for path, data in edition.copied_files())

    def fingerprints(self) -> Fingerprints:
        """What the pages of entries are made from, to compare with a later site's."""
        parts = {prefix: edition.fingerprints() for prefix, edition in self._by_prefix().items()}
        return combined(parts, self._compilation.cached(SecretNames).names)

    def _make(self, path: str) -> bytes:
        edition, within = self._locate(path)
        return edition.render(within, edition.makers[within])

    def _locate(self, path: str) -> tuple[Edition, str]:
        folder, _, within = path.partition("/")
        return (self._edition(folder), within) if folder in self._folders else (self._editions[""], path)

    def _by_prefix(self) -> dict[str, Edition]:
        return {folder and f"{folder}/": self._edition(folder) for folder in ("", *self._folders)}

    def _edition(self, folder: str) -> Edition:
        if folder not in self._editions:
            game = self._compilation
            copy = translated(game, game.cached(translations)[folder], game.cached(SecretNames).mask)
            self._editions[folder] = Edition(copy, self._language(folder), folder, self._folders)
        return self._editions[folder]

    def _language(self, tag: str) -> Language:
        game = self._compilation
        if not (chain := chain_for(game, tag)):
            return Language(tag)
        messages = {source: each for step in chain for source, each in step.words(SITE).items()}
        return Language(tag, messages, game.cached(SecretNames).mask)
