"""The ids and names of hidden entries, the alias that stands for each, and where they occur in a piece of text.

Each has an alias of its own, so that the rules can still tell two hidden entries apart. An alias is only small letters,
so it is valid as an id, as a step of a path and as a damage type, and in capitals as a variable.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

SECRET = "Secret"
_PREFIX, _SERIAL_LENGTH = "secretzqx", 5
ANY_SECRET = _PREFIX + "z" * _SERIAL_LENGTH  # An alias for text, where no rule needs to know which entry is meant.
_ALIAS = re.compile(f"{_PREFIX}[a-z]{{{_SERIAL_LENGTH}}}", re.IGNORECASE | re.ASCII)
_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_GAP = re.compile(r"\s+|\S")
_COMPOUND = re.compile(r"[\w-]+")
_LETTERS = r"[^\W\d_]+"
_SENTENCE = re.compile(rf"(?<!\w){_LETTERS}(?: {_LETTERS}){{3}}")
_TWO_WORDS = re.compile(rf"(?<!\w){_LETTERS} {_LETTERS}")
# What ties a word to its neighbours in markup or a path, and never in a sentence.
_CODE_BEFORE, _CODE_AFTER = re.compile(r"[\[{<@#$_]$|\w[/:=|]$"), re.compile(r"[\]}>_]|[/:=|]\w")
_MEMBER = re.compile(r"[^\s,;|](?:[^,;|\n]*[^\s,;|])?")  # Of a list.


def is_alias(text: str) -> bool:
    return _ALIAS.fullmatch(text) is not None


def without_aliases(page: str, secret: str = SECRET) -> str:
    """Write each alias as "Secret", so that a reader cannot tell which of two mentions mean the same entry."""
    return _ALIAS.sub(lambda _: secret, page)


def is_ordinary_word(text: str) -> bool:
    """`fire` and `Fire` may be there as words. `fire2`, `fireBoss` and `Fire Boss` are there as an id or a name."""
    return text.isalpha() and not any(map(str.isupper, text[1:]))


def is_prose(text: str) -> bool:
    """Whether text reads as a sentence, and not as a list of ids or a command such as `give crown 1`."""
    return bool(_SENTENCE.search(text) or (text[:1].isupper() and _TWO_WORDS.search(text)))


def _may_be_plain_words(text: str) -> bool:
    """As `FIRE` and `the old flame` may be. `OLD FLAME`, `Old_Flame` and `flame2` are a name or an id."""
    return is_ordinary_word("".join(text.split())) or (text.isalpha() and text.isupper())


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _folded(text: str) -> str:
    return _single_spaced(text).casefold()


def _words(text: str) -> Iterator[tuple[int, str]]:
    """Each with where it starts. `fireBoss` is also its two parts."""
    for word in _WORD.finditer(text):
        start, parts = word.start(), _HUMP.split(word[0])
        yield start, word[0]
        for part in parts if len(parts) > 1 else ():
            yield start, part
            start += len(part)


class Phrases:
    """Finds any of some phrases in a text, between word boundaries and in any case or spacing, however many."""

    def __init__(self, phrases: Iterable[str]) -> None:
        spaced = set(map(_single_spaced, phrases))
        self._phrases = set(map(str.casefold, spaced))
        # By a phrase's first word: the characters before that word, and the phrase's length.
        self._extents: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for phrase in spaced:
            words = list(_words(phrase))
            for lead, first in (each for each in words if each[0] == words[0][0]):
                self._extents[first.casefold()].add((lead, len(phrase)))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """From left to right, and the longest first where several start at one word. They may overlap."""
        if _single_spaced(text) == text:
            return self._spans(text)
        pieces = list(_GAP.finditer(text))
        spaced = "".join(" " if piece[0].isspace() else piece[0] for piece in pieces)
        return ((pieces[start].start(), pieces[end - 1].end()) for start, end in self._spans(spaced))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        for at, word in _words(text):
            for lead, length in sorted(self._extents.get(word.casefold(), ()), reverse=True):
                start, end = at - lead, at - lead + length
                is_inside_word = end < len(text) and text[end - 1 : end + 1].isalnum() and not _HUMP.match(text, end)
                is_in_text = start >= 0 and end <= len(text)
                if is_in_text and not is_inside_word and text[start:end].casefold() in self._phrases:
                    yield start, end


class Aliases:
    def __init__(self, secrets: Iterable[str], visible_ids: Iterable[str], visible_names: Iterable[str]) -> None:
        ordered = sorted(set(secrets))
        self._by_spelling = {secret: _alias(number) for number, secret in enumerate(ordered)}
        self._by_folded = {_folded(secret): alias for secret, alias in self._by_spelling.items()}
        self._phrases = Phrases(ordered)
        self._visible = set(map(_folded, visible_ids))
        for name in visible_names:  # "Steel Sword" is no secret beside a visible "Steel Sword +1".
            self._visible.add(_folded(name))
            parts = (name[start:end] for start, end in self._phrases.spans(name))
            self._visible.update(_folded(part) for part in parts if " " in part)

    def of(self, word: str) -> str:
        """The alias of a word, which is given one if it has none."""
        found = self._by_spelling.get(word) or self._by_folded.get(_folded(word))
        return found or self._by_spelling.setdefault(word, _alias(len(self._by_spelling)))

    def occurs_in(self, text: str) -> bool:
        return any(self._phrases.spans(text))

    def in_value(self, text: str) -> str:
        """Replace the secrets in text that may be an id, a list of them, a path or a sentence."""
        if text in self._by_spelling and _folded(text) not in self._visible:
            return self.of(text)
        return self._replace(text, is_value=True)

    def in_prose(self, text: str) -> str:
        """Replace the secrets in text that is made of words, other than those that are there as ordinary words."""
        return self._replace(text, is_value=False)

    def _replace(self, text: str, is_value: bool) -> str:
        spans = list(self._phrases.spans(text))
        if not spans:
            return text
        is_sentence = not is_value or is_prose(text)
        listed = {(0, len(text)), *(member.span() for member in _MEMBER.finditer(text))} if is_value else ()
        known = (found for found in _COMPOUND.finditer(text) if found[0].casefold() in self._visible)
        end_of_visible = {at: found.end() for found in known for at in range(*found.span())}
        parts, done = [], 0
        for start, end in spans:
            keeps_words = is_sentence and (start, end) not in listed
            if start >= done and end > end_of_visible.get(start, 0) and self._is_secret(text, start, end, keeps_words):
                parts += [text[done:start], self.of(text[start:end])]
                done = end
        return "".join(parts) + text[done:]

    def _is_secret(self, text: str, start: int, end: int, keeps_words: bool) -> bool:
        found, before, after = text[start:end], text[max(start - 2, 0) : start], text[end : end + 2]
        if _folded(found) in self._visible:
            return False
        if found.isdecimal():  # A number in a longer text is far more often an amount than an id.
            return before.endswith(("/", "#"))
        is_as_written = _single_spaced(found) in self._by_spelling or not keeps_words
        if not (is_ordinary_word(found) if is_as_written else _may_be_plain_words(found)):
            return True
        if _CODE_BEFORE.search(before) or _CODE_AFTER.match(after):
            return True
        is_hyphenated = (before[-1:] == "-" and before[0].isalpha()) or (after[:1] == "-" and after[1:].isalpha())
        return not (keeps_words or is_hyphenated)


def _alias(number: int) -> str:
    return _PREFIX + "".join(ascii_lowercase[number // 26**place % 26] for place in reversed(range(_SERIAL_LENGTH)))
