"""Reports, once for each language, the texts that have no translation."""

from collections.abc import Iterator

from ...analysis.texts import Text
from ...analysis.translations import Coverage, Translation, translate_command, translations
from ...base.codes import warning
from ...base.findings import Finding, Note, Place, at_value, fault
from ...base.languages import english_name
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ...project.po_files import RUNTIME, SITE
from ..rule import Rule

CODE = warning(
    "missing-translation",
    "A language has texts with no translation, so players read them as they were written. The encyclopedia's own "
    "words and the reasons for a refusal are each counted once a translator has begun on them.",
)
RULE = Rule(CODE)

_OWN_WORDS = {SITE: "the encyclopedia's own words", RUNTIME: "the reasons for a refusal"}


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for translation in game.cached(translations).values():
        if not (game.is_whole and all(each.is_readable for each in translation.chain)):
            continue
        texts = translation.untranslated if translation.needs_texts else ()
        if notes := [note for text in texts for note in _note_if_missing(text, translation)]:
            yield _finding(game, translation, "the game's texts", translation.coverage, notes)
        for context, subject in _OWN_WORDS.items() if translation.needs_words else ():
            empty = [each for each in translation.untranslated_words(context) if not each.is_filled]
            if empty and (coverage := translation.word_coverage(context)).translated:
                yield _finding(
                    game, translation, subject, coverage, [Note(each.places[1], quote(each.source)) for each in empty]
                )


def _note_if_missing(text: Text, translation: Translation) -> Iterator[Note]:
    """One that is stale or has the wrong placeholders has a finding of its own."""
    written = [
        each
        for each, file in translation.messages_for(text)
        if each.source == text.source or file.source.layer >= text.spot[0].layer
    ]
    if not any(each.is_filled for each in written):
        place = next((each.places[1] for each in written if each.source == text.source), at_value(text.spot))
        yield Note(place, f"{text.contexts[0]}: {quote(text.source)}")


def _finding(
    game: Compilation, translation: Translation, subject: str, coverage: Coverage, notes: list[Note]
) -> Finding:
    file = translation.files[-1]
    unused = coverage.total - coverage.translated - len(notes)
    rest = f", and {unused:,} more {'has' if unused == 1 else 'have'} a translation that is not used" if unused else ""
    message = (
        f"{english_name(translation.language)} has {coverage.percent}% of {subject}: "
        f"{len(notes):,} of {coverage.total:,} {'is' if len(notes) == 1 else 'are'} missing{rest}."
    )
    notes = sorted(notes, key=lambda note: (note.place.source.layer, note.place.source.name, note.place.offset))
    po_files = {each.source for each in translation.files}
    new_layers = sorted({note.place.source.layer for note in notes if note.place.source not in po_files})
    hint = f"Fill in each empty msgstr{f' in {file.source.name}' if len(game.project.folders) == 1 else ''}."
    if commands := [translate_command(game, translation.language, layer) for layer in new_layers]:
        hint = f"Run {listing(commands, 'and')} to add the new texts. {hint}"
    named = file.source.text.find('"Language:')
    return fault(CODE, Place(file.source, max(0, named), len('"Language')), message, hint, notes=notes)
