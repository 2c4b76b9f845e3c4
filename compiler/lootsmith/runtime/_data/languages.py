"""Applies a build's language overlays to its entries and to the runtime's phrases."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .entries import Catalog
from .phrases import LANGUAGE_LOADED, Mention, Phrase

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Translated(str):
    """An entry's text in the player's language. Saves and comparisons use its `source`, and so have no language."""

    source: str


def fallbacks(language: str, available: Iterable[str]) -> list[str]:
    """The available tags that serve a language, the most general first: `pt` and then `pt-BR`."""
    wanted = f"{language.replace('_', '-').casefold()}-"
    return sorted((tag for tag in available if wanted.startswith(f"{tag.casefold()}-")), key=len)


class Language:
    """Overlays as the build holds them, merged so that the later ones win."""

    def __init__(self, overlays: Sequence[Mapping[str, Any]] = ()) -> None:
        self.tag: str | None = overlays[-1]["language"] if overlays else None
        self._messages: dict[str, str] = {}
        self._texts: dict[tuple[str, str], dict[str, str]] = {}
        for overlay in overlays:
            LANGUAGE_LOADED.set()
            self._messages |= overlay["messages"]
            for kind, entries in overlay["texts"].items():
                for entry_id, texts in entries.items():
                    self._texts.setdefault((kind, entry_id), {}).update(texts)

    def entry(self, kind: str, entry_id: str, entry: Any) -> Any:
        """The entry with its texts translated."""
        texts = self._texts.get((kind, entry_id))
        return _with_texts(entry, "", texts) if texts else entry

    def phrase(self, text: object, content: Catalog) -> str:
        if isinstance(text, Mention):
            return str(content.get(text.kind, {}).get(text, {}).get("name") or text)
        if not isinstance(text, Phrase):
            return str(text)
        values = {name: self.phrase(value, content) for name, value in text.values.items()}
        template = self._messages.get(text.template, text.template)
        return _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)


def _with_texts(value: Any, path: str, texts: Mapping[str, str]) -> Any:
    """`path` is dotted, with a dot in front."""
    if isinstance(value, dict):
        return {key: _with_texts(inner, f"{path}.{key}", texts) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_texts(inner, f"{path}.{index}", texts) for index, inner in enumerate(value)]
    if not isinstance(value, str) or path[1:] not in texts:
        return value
    translated = Translated(texts[path[1:]])
    translated.source = value
    return translated


def in_source_language(value: Any) -> Any:
    """Data with each translated text as the content wrote it."""
    if not LANGUAGE_LOADED.is_set():
        return value
    if isinstance(value, dict):
        return {key: in_source_language(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(in_source_language, value))
    return value.source if isinstance(value, Translated) else value


def in_language_of(entry: Any, saved: Any) -> Any:
    """A saved copy of an entry, with the entry's translation of each text that the game has not changed."""
    if not LANGUAGE_LOADED.is_set():
        return saved
    if isinstance(entry, Translated):
        return entry if saved == entry.source else saved
    if isinstance(entry, dict) and isinstance(saved, dict):
        return {key: in_language_of(entry.get(key), inner) for key, inner in saved.items()}
    if isinstance(entry, list) and isinstance(saved, list):
        return [*map(in_language_of, entry, saved), *saved[len(entry) :]]
    return saved
