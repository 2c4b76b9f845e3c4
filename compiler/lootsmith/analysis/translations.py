"""Decides which message translates each text, in each language. Checks, overlays and pages all ask here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..base.languages import ENGLISH
from ..base.placeholders import Difference, difference
from ..host.paths import shown_path
from ..project.compilation import Compilation
from ..project.po_files import COUNT, Message, PoFile
from ..runtime._data.languages import fallbacks
from .texts import Text, all_texts, users_by_writer


class Written(NamedTuple):
    message: Message
    file: PoFile


class Coverage(NamedTuple):
    """Counted in texts as they are written, so one that many entries inherit counts once."""

    total: int
    translated: int

    @property
    def percent(self) -> int:
        """Rounded down, so that only a whole translation has 100."""
        return 100 * self.translated // self.total if self.total else 100


class Translation:
    """The PO files of one language. Those of later layers win."""

    def __init__(self, game: Compilation, language: str, files: Sequence[PoFile]) -> None:
        self.language, self.files = language, files
        self._game = game
        self._by_context: dict[str | None, list[Written]] = defaultdict(list)
        for file in reversed(files):
            for message in file.messages:
                if not message.is_obsolete:
                    self._by_context[message.context].append(Written(message, file))

    @property
    def is_readable(self) -> bool:
        return all(file.header for file in self.files)

    @property
    def needs_texts(self) -> bool:
        """Not in the content's own language, or a region's form of it.

        Plain English does: it is only the default, so a file for it suggests that the content is in another language.
        """
        return self.language == ENGLISH or not fallbacks(self.language, [self._game.project.site.language])

    @property
    def needs_words(self) -> bool:
        """Whether Lootsmith's own words are foreign to it."""
        return not fallbacks(self.language, [ENGLISH])

    def messages_for(self, text: Text) -> list[Written]:
        """All that name this very text, whatever their state."""
        return [each for context in text.contexts for each in self._by_context.get(context, ())]

    def own_words(self, context: str) -> list[Written]:
        """The messages for Lootsmith's words in the site or the runtime, whatever their state."""
        return self._by_context.get(context, [])

    def words(self, context: str) -> dict[str, Written]:
        """Those of `own_words` that are in use, by their source."""
        return {each.message.source: each for each in reversed(self.own_words(context)) if is_usable(each.message)}

    @cached_property
    def texts(self) -> dict[Text, str]:
        """The translation of each text that has one: its own, or else its parent's."""
        found: dict[Text, str] = {}
        for text in self._game.cached(all_texts):
            own = (each for each, _ in self.messages_for(text) if each.source == text.source and is_usable(each))
            if message := next(own, None):
                found[text] = message.texts[0]
            elif text.parent in found:
                found[text] = found[text.parent]
        return found

    @property
    def chain(self) -> list["Translation"]:
        """This one after those that it falls back to, as the runtime applies them."""
        return [*(each for each in chain_for(self._game, self.language) if each.language != self.language), self]

    @cached_property
    def untranslated(self) -> dict[Text, list[Text]]:
        """As `users_by_writer`, with only the texts that players would read as they were written."""
        done = [each.texts for each in self.chain]
        writers = self._game.cached(users_by_writer).items()
        left = {writer: [text for text in users if not any(text in each for each in done)] for writer, users in writers}
        return {writer: users for writer, users in left.items() if users}

    @property
    def coverage(self) -> Coverage:
        total = len(self._game.cached(users_by_writer))
        return Coverage(total, total - len(self.untranslated))

    def untranslated_words(self, context: str) -> list[Message]:
        done = {source for each in self.chain for source in each.words(context)}
        left = {each.source: each for each, _ in self.own_words(context) if each.source not in done}
        return list(left.values())

    def word_coverage(self, context: str) -> Coverage:
        total = len({each.source for each, _ in self.own_words(context)})
        return Coverage(total, total - len(self.untranslated_words(context)))


def translations(game: Compilation) -> dict[str, Translation]:
    """By language, sorted."""
    languages = sorted({file.language for file in game.translations})
    return {
        tag: Translation(game, tag, [file for file in game.translations if file.language == tag]) for tag in languages
    }


def chain_for(game: Compilation, language: str) -> list[Translation]:
    """Those that serve a language, which need have no file of its own. The most general is first."""
    known = game.cached(translations)
    return [known[tag] for tag in fallbacks(language, known)]


def translate_command(game: Compilation, language: str, layer: int) -> str:
    """The quoted command that updates one layer's file. With mods, it must name the folders up to that one."""
    folders = game.project.folders
    shown = map(shown_path, folders[: layer + 1] if len(folders) > 1 else ())
    named = (f'"{each}"' if " " in each else each for each in shown)
    return f"'{' '.join(('lootsmith translate', language, *named))}'"


def is_usable(message: Message) -> bool:
    return message.is_filled and not message.is_fuzzy and not any(mismatches(message))


def mismatches(message: Message) -> Iterator[tuple[int, Difference]]:
    """Each form whose placeholders differ from the source's. A plural form may spell its number out."""
    for form, text in enumerate(message.texts):
        compared = f"{text} {{{COUNT}}}" if message.plural and f"{{{COUNT}}}" in message.plural else text
        if text.strip() and (found := difference(message.plural or message.source, compared)):
            yield form, found
