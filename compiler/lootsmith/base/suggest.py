"""Finds the name that an author probably meant.

Comparing a word with every name would be quadratic in a big game with a typo in every entry. So this looks up each
single edit of the word, and otherwise compares only its neighbours in alphabetical and in rhyming order.
"""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from os.path import commonprefix

from .names import fold
from .wording import quote

_NEIGHBOURS = 10
_LONGEST = 80
_VOWELS = str.maketrans("aeiou", ".....")
_CURLY_QUOTES = ("\u201c", "\u201d", "\u201e", "\u2018", "\u2019")
_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789@"


def former_id_hint(current_id: str) -> str:
    """The hint for an id that is listed in the `formerIds` of the entry with this id."""
    return f"That is a former id. It is now called {quote(current_id)}."


class Speller:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = {fold(name): name for name in sorted(names, reverse=True)}
        self._forward = sorted(self._names)
        self._backward = sorted(name[::-1] for name in self._names)
        self._answers: dict[tuple[str, bool], str | None] = {}

    def nearest(self, word: str, *, surely: bool = False) -> str | None:
        """The closest name. With `surely`, only one so close that the word is hardly a name in its own right."""
        try:
            return self._answers[word, surely]
        except KeyError:
            answer = self._answers[word, surely] = self._names.get(self._search(fold(word), surely))
            return answer

    def hint(self, word: str, otherwise: str = "") -> str:
        if word.startswith(_CURLY_QUOTES):
            return 'Curly quotes are read as part of the text. Type straight ones: ".'
        near = self.nearest(word)
        if near and near != word and unicodedata.normalize("NFC", near) == unicodedata.normalize("NFC", word):
            return f"{quote(near)} looks the same, but its accents are stored another way. Copy and paste it."
        return f"Did you mean {quote(near)}?" if near else otherwise

    def _search(self, word: str, surely: bool) -> str:
        if word in self._names or len(word) > _LONGEST or len(word) < (4 if surely else 3):
            return word
        # What comes before an edit must start some name, and what comes after it must end one.
        first = max(0, len(word) - _shared_start(self._backward, word[::-1]) - 2)
        edited = sorted(self._names.keys() & _edits(word, range(first, _shared_start(self._forward, word) + 1)))
        if edited:
            return get_close_matches(word, edited, n=1, cutoff=0)[0]
        nearby = {*_around(self._forward, word), *(name[::-1] for name in _around(self._backward, word[::-1]))}
        close = get_close_matches(word, sorted(nearby), n=1, cutoff=0.85 if surely else 0.8)
        if not close and not surely:
            close = sorted(name for name in nearby if _is_another_form(name, word))
        return close[0] if close else word


def _shared_start(names: list[str], word: str) -> int:
    """The most letters that any of the sorted names shares with the start of the word."""
    middle = bisect_left(names, word)
    nearest = names[max(0, middle - 1) : middle + 1]
    return max((len(commonprefix([name, word])) for name in nearest), default=0)  # noqa: RUF071  # These are not paths.


def _edits(word: str, cuts: range) -> Iterator[str]:
    for cut in cuts:
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in _LETTERS:
            yield head + letter + tail
            yield head + letter + tail[1:]


def _around(names: list[str], word: str) -> list[str]:
    middle = bisect_left(names, word)
    return names[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]


def _is_another_form(name: str, word: str) -> bool:
    """As `foot` is of `feet`, and `dodging` of `dodge`."""
    same_consonants = name.translate(_VOWELS) == word.translate(_VOWELS)
    return same_consonants or (name.startswith(word.removesuffix("e")) and len(name) <= 2 * len(word))
