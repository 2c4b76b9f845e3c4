"""Loads a build folder into read-only content, after checking its format version and hashes."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from .entries import DEFAULT_HANDS, DEFAULT_VARIABLES, Catalog, Variables, current_id
from .errors import LootsmithError
from .frozen import FrozenDict, freeze
from .languages import Language, fallbacks

FORMAT_VERSION = 1
DATA = "data"
PREVIOUS_DATA = ".data-previous"  # Where a build keeps the last good bundles while it moves the new ones in.
MANIFEST = "manifest.json"
LOCALES = "locales"
_ATTEMPTS = 3
_T = TypeVar("_T")


class BundleError(LootsmithError):
    """The build is missing, damaged, too new, or was made from content with errors."""


class Content(Mapping[str, Mapping[str, Mapping[str, Any]]]):
    """Every entry of a build, as `content[kind][id]`."""

    def __init__(self, kinds: Mapping[str, Mapping[str, Any]], manifest: Mapping[str, Any] | None = None) -> None:
        manifest = manifest or {}
        self._kinds: Mapping[str, Any] = freeze(dict(kinds))
        self.currency: str | None = manifest.get("currency")
        self.variables: Variables = freeze(
            {**manifest.get("variables", DEFAULT_VARIABLES), **manifest.get("constants", {})}
        )
        self.hands: Sequence[str] = freeze(manifest["hands"]) if "hands" in manifest else DEFAULT_HANDS
        self.game: Mapping[str, Any] | None = freeze(manifest.get("game"))
        self.former_ids: Mapping[str, Mapping[str, str]] = freeze(manifest.get("formerIds", {}))
        self.languages: Sequence[str] = freeze(list(manifest.get("languages", ())))
        self._language = Language()
        self._derived: dict[Callable[..., Any], Any] = {}
        for entries in self._kinds.values():
            for entry in entries.values():
                if isinstance(entry, FrozenDict):
                    entry.variables = self.variables

    def current_id(self, kind: str, id: str) -> str | None:
        """The id that an entry has now, following `formerIds`. None if it is gone."""
        return current_id(self, kind, id)

    @property
    def language(self) -> str | None:
        """The tag of the translation in use, or None for the texts as they were written."""
        return self._language.tag

    def translate(self, reason: str | Exception) -> str:
        """A reason for a refusal, or an error that the rules raised, in this content's language."""
        return self._language.phrase(str(reason), self) if self.language else str(reason)

    def __getitem__(self, kind: str) -> Mapping[str, Mapping[str, Any]]:
        entries: Mapping[str, Mapping[str, Any]] = self._kinds[kind]
        return entries

    def get(self, key: str, default: Any = None) -> Any:
        return self._kinds.get(key, default)  # Mapping's own is several times slower, and play asks at every step.

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)


def derived(content: Catalog, work_out: Callable[[Catalog], _T]) -> _T:
    """`work_out(content)`. Loaded content cannot change, so there it is worked out only once."""
    known = getattr(content, "_derived", {})
    if work_out not in known:
        known[work_out] = work_out(content)
    result: _T = known[work_out]
    return result


def load(
    build: str | os.PathLike[str] = "build", *, allow_errors: bool = False, language: str | None = None
) -> Content:
    """Load a build folder, or its `data` folder. `allow_errors` accepts a `--keep-going` build of faulty content.

    With a `language` such as "pt-BR", each text is in that, or else in "pt", or else as it was written.
    """
    # A build that is swapping its output in can change the files between two of our reads.
    for _ in range(_ATTEMPTS - 1):
        try:
            return _read(Path(build), allow_errors, language)
        except BundleError:
            continue
    return _read(Path(build), allow_errors, language)


def is_build(folder: Path) -> bool:
    return any((folder / inner / MANIFEST).is_file() for inner in (DATA, PREVIOUS_DATA, ""))


def _read(build: Path, allow_errors: bool, language: str | None) -> Content:
    folder = next((path for path in (build / DATA, build / PREVIOUS_DATA) if path.is_dir()), build)
    if folder == build and not (build / MANIFEST).is_file():
        raise BundleError(f"There is no build in '{build}'. Run 'lootsmith build' first.")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        _check_manifest(manifest, build, allow_errors)
        kinds = {kind: _read_bundle(folder, about) for kind, about in manifest["kinds"].items()}
        tags = fallbacks(language or "", manifest.get("languages", ()))
        overlays = [_read_bundle(folder / LOCALES, manifest["languages"][tag]) for tag in tags]
        return _translated(kinds, manifest, Language(overlays)) if overlays else Content(kinds, manifest)
    except OSError as error:
        raise BundleError(f"Cannot read '{error.filename}': {error.strerror}. Build again.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BundleError(f"'{folder / MANIFEST}' is damaged. Build again.") from error


def _translated(kinds: Mapping[str, Any], manifest: Mapping[str, Any], language: Language) -> Content:
    entries = {kind: {key: language.entry(kind, key, each) for key, each in row.items()} for kind, row in kinds.items()}
    content = Content(entries, manifest)
    content._language = language
    return content


def _check_manifest(manifest: Mapping[str, Any], build: Path, allow_errors: bool) -> None:
    if manifest["formatVersion"] > FORMAT_VERSION:
        raise BundleError(
            f"'{build}' has format version {manifest['formatVersion']}, which is newer than this runtime's "
            f"({FORMAT_VERSION}). Use the runtime that came with that build."
        )
    if manifest["errors"] and not allow_errors:
        raise BundleError(
            f"'{build}' was built from content with errors ({manifest['errors']} of them). "
            "Fix them, or load it with allow_errors=True."
        )


def _read_bundle(folder: Path, about: Mapping[str, Any]) -> Any:
    path = folder / Path(about["file"]).name
    data = path.read_bytes().replace(b"\r\n", b"\n")  # Git changes line ends when core.autocrlf is set.
    if hashlib.sha256(data).hexdigest() != about["sha256"]:
        raise BundleError(f"'{path}' is damaged or was edited: its hash is not the manifest's. Build again.")
    return json.loads(data)
