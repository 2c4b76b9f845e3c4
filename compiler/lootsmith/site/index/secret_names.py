"""Masks the names of hidden entries in translated text.

Redacting finds a name by its spaces and capitals. That fails for a translation, which may be one compound word, or
stand in a script that has no spaces. So a name that is a secret as it was written is one in every language.
"""

from collections import defaultdict

from ...analysis.translations import translations
from ...project.compilation import Compilation
from .aliases import ANY_SECRET, is_ordinary_word
from .masking import Masker
from .presented import presented
from .redact import hidden_entries

_LONG = 8  # A name of this many letters is also masked within a word, as in a compound or with an ending.
_LONGEST_START = 2


class SecretNames:
    def __init__(self, game: Compilation) -> None:
        self.names = sorted(_secret_names(game))
        self._known = set(self.names)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # By a name's first letters.
        for name in self.names:
            self._lengths[name[:_LONGEST_START]].add(len(name))

    def mask(self, text: str) -> str:
        if not self.names:
            return text
        folded, parts, done = _folded(text), list[str](), 0
        for start in range(len(text)):
            if start >= done and (end := self._end(folded, start)):
                parts += text[done:start], ANY_SECRET
                done = end
        return "".join(parts) + text[done:]

    def _end(self, text: str, start: int) -> int:
        """Of the longest name that starts here, or 0."""
        starts = (text[start : start + size] for size in range(1, _LONGEST_START + 1))
        for length in sorted((each for key in starts for each in self._lengths.get(key, ())), reverse=True):
            end = start + length
            is_apart = length >= _LONG or not (_is_within_word(text, start) or _is_within_word(text, end))
            if is_apart and end <= len(text) and text[start:end] in self._known:
                return end
        return 0


def _secret_names(game: Compilation) -> set[str]:
    if not (game.translations and hidden_entries(game)):
        return set()
    named = presented(game)
    hidden = hidden_entries(named)
    masker = Masker(named, hidden)
    written = {(each.kind, each.id): name for each in hidden if isinstance(name := each.value.get("name"), str)}
    secret = {key: name for key, name in written.items() if masker.aliases.in_prose(name) != name}
    names = {*secret.values(), *(each.id for each in hidden if _is_telling_id(masker, each.id))}
    shown = {(each.kind, each.id) for each in named.finished() if not (each in hidden or masker.has_hidden_name(each))}
    visible = set()
    for translation in game.cached(translations).values():
        for text, translated in translation.texts.items():
            if text.source.strip().casefold() == secret.get((text.kind, text.id), "").strip().casefold():
                names.add(translated)
            elif text.path == ("name",) and (text.kind, text.id) in shown:
                visible.add(_folded(translated.strip()))
    return {_folded(name.strip()) for name in names} - visible


def _is_telling_id(masker: Masker, entry_id: str) -> bool:
    return not is_ordinary_word(entry_id) and masker.aliases.in_prose(entry_id) != entry_id


def _folded(text: str) -> str:
    """In small letters, each at the place that it had."""
    return "".join(letter.lower()[0] for letter in text)


def _is_within_word(text: str, at: int) -> bool:
    """Scripts without capitals may have no spaces, or join particles to a word, so there a word can end anywhere."""
    return 0 < at < len(text) and all(each.islower() or each.isdecimal() for each in text[at - 1 : at + 1])
