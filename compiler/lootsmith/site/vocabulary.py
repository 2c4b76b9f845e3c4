"""Finds the words that a game's site uses, by making its pages in a language that notes what it is asked for."""

import re

from ..project.compilation import Compilation
from .edition import Edition
from .index.aliases import SECRET, without_aliases
from .render.language import Language

Pattern = tuple[str, str | None]  # A phrase, and its plural if it has one.

# Whether a page needs these depends on the translation, or on a setting that a release build changes.
_ALWAYS = (SECRET, "More", "Language", "Original", "{name} (skill)", "{field}: {value}")
_LETTER = re.compile(r"[^\W\d_]")
_NOT_A_PHRASE = re.compile(r"\A\{\w+\}\Z|[\0\4]")  # Only a blank, or a character that gettext reserves.


class _Recorder(Language):
    def __init__(self, tag: str) -> None:
        super().__init__(tag)
        self.page = "index.html"
        self.asked: dict[str, tuple[str | None, str]] = dict.fromkeys(_ALWAYS, (None, self.page))

    @property
    def is_untranslated(self) -> bool:
        return False

    def _translation(self, source: str, plural: str | None, count: float) -> None:
        if source not in self.asked or (plural and not self.asked[source][0]):
            self.asked[source] = plural, self.page


def words_used(game: Compilation, language: str) -> dict[Pattern, str]:
    """Each phrase, with the first page that has it."""
    recorder = _Recorder(language)
    edition = Edition(game, recorder, "", [language])
    for path, make in sorted(edition.makers.items(), key=lambda pair: (not pair[0].endswith(".html"), pair[0])):
        recorder.page = path
        edition.render(path, make)
    return {
        (source, plural): page
        for source, (plural, page) in recorder.asked.items()
        if _LETTER.search(source) and not _NOT_A_PHRASE.search(source) and without_aliases(source) == source
    }
