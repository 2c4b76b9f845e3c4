"""Reports a translation that is not used because its text has changed or gone, or because it is marked fuzzy."""

from collections.abc import Iterator

from ...analysis.texts import Text, all_texts
from ...analysis.translations import Translation, is_usable, translate_command, translations
from ...base.codes import warning
from ...base.findings import Finding, Note, at_value, fault
from ...base.suggest import Speller
from ...project.compilation import Compilation
from ...project.po_files import RUNTIME, SITE, Message, PoFile
from ..rule import Rule

CODE = warning(
    "stale-translation",
    "A translation was made from a text that has since changed or gone, or is marked fuzzy. It is not used, so that "
    "it cannot state an old number.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for translation in game.cached(translations).values() if game.is_whole else ():
        texts = game.cached(all_texts)
        for text in texts:
            yield from _stale(game, text, translation)
        for context in (SITE, RUNTIME):
            yield from (
                _fuzzy(each) for each in translation.untranslated_words(context) if each.is_fuzzy and each.is_filled
            )
        yield from _unknown(game, translation, texts)


def _stale(game: Compilation, text: Text, translation: Translation) -> Iterator[Finding]:
    written = translation.messages_for(text)
    if any(each.source == text.source and is_usable(each) for each, _ in written):
        return
    for each, file in written:
        if each.is_filled and each.source == text.source and each.is_fuzzy:
            yield _fuzzy(each, (text.kind, text.id))
        elif each.is_filled and each.source != text.source and file.source.layer >= text.spot[0].layer:
            message = "The text has changed since this was translated, so the translation is not used."
            command = translate_command(game, file.language, file.source.layer)
            hint = f"Run {command}, which marks it fuzzy, and then correct it."
            notes = [Note(at_value(text.spot), "This is the text now.")]
            yield fault(CODE, each.places[1], message, hint, path=text.path, notes=notes, entry=(text.kind, text.id))


def _fuzzy(message: Message, entry: tuple[str, str] | None = None) -> Finding:
    hint = "Make it match its msgid. Then delete the word fuzzy above it, or in Poedit turn off Needs Work."
    return fault(CODE, message.places[1], "This translation is marked fuzzy, so it is not used.", hint, entry=entry)


def _unknown(game: Compilation, translation: Translation, texts: list[Text]) -> Iterator[Finding]:
    known = {SITE, RUNTIME, *(context for text in texts for context in text.contexts)}
    unknown = [
        each
        for file in translation.files
        for each in file.messages
        if each.context not in known and not each.is_obsolete and not _may_be_removed_by_a_mod(game, each, file)
    ]
    contexts: dict[str, list[str]] = {}
    for text in texts if unknown else ():
        contexts.setdefault(text.source, []).append(text.contexts[0])
    spellers = {source: Speller(contexts.get(source, ())) for source in {each.source for each in unknown}}
    for each in (each for each in unknown if each.is_filled):
        command = translate_command(game, translation.language, each.places[0].source.layer)
        tidy = f"If the text is gone, run {command}, which sets the translation aside."
        hint = spellers[each.source].hint(each.context or "", tidy)
        yield fault(CODE, each.places[0], "No text of the game has this msgctxt, so the translation is not used.", hint)


def _may_be_removed_by_a_mod(game: Compilation, message: Message, file: PoFile) -> bool:
    kind, _, entry_id = (message.context or "").rpartition("/")[0].partition("/")
    return file.source.layer < len(game.project.folders) - 1 and game.find(kind, entry_id) is not None
