"""The messages that a layer's PO file should have: the game's texts, the refusals, and the encyclopedia's words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from babel.messages.extract import extract_from_dir

from ...analysis.texts import Text, all_texts, users_by_writer
from ...analysis.translations import Translation
from ...base.findings import at_value
from ...base.placeholders import placeholders
from ...base.wording import count, listing
from ...host.resources import PACKAGE
from ...project.compilation import Compilation
from ...project.po_files import RUNTIME, SITE, Message, PoFile, plural_rule
from ...site.vocabulary import words_used
from .merging import BRACE_FORMAT, Wanted

_USERS_NAMED = 3
_OVERRIDE = "This overrides the translation that it would inherit."


def wanted_messages(game: Compilation, file: PoFile, earlier: Sequence[PoFile]) -> list[Wanted]:
    """A mod's file leaves out what the `earlier` layers' files translate, unless it has a message that patches that."""
    own, given = Translation(game, file.language, [file]), Translation(game, file.language, earlier)
    wanted = list(_game_texts(game, own, given))
    forms, _ = plural_rule(file.plural_forms)
    for context, words in ((RUNTIME, _refusals()), (SITE, _site_words(game, file.language))):
        patched, done = {each.source for each, _ in own.own_words(context)}, given.words(context)
        for source, plural, about in words:
            if source in patched or source not in done:
                texts = ("",) * (forms if plural else 1)
                message = Message(context, source, plural, texts, _flags(plural or source), about=(about,))
                wanted.append(Wanted(message, [context]))
    return wanted


def _game_texts(game: Compilation, own: Translation, given: Translation) -> Iterator[Wanted]:
    users = game.cached(users_by_writer)
    # What each text's ancestors were translated from. An override has one of those, even once its source has changed.
    inherited: dict[Text | None, frozenset[str]] = {None: frozenset()}
    by_context = defaultdict(list)
    for each in own.files[0].messages:
        by_context[each.context].append(each)
    texts = []
    for text in game.cached(all_texts):
        messages = [each for context in text.contexts for each in by_context.get(context, ())]
        sources = {each.source for each in messages if not each.is_obsolete}
        is_needed = not all(each in given.texts for each in users.get(text, ()))
        is_override = any(
            each.source == text.source
            or (not each.is_obsolete and (each.source in inherited[text.parent] or _OVERRIDE in each.about))
            for each in messages
        )
        is_kept = sources if text in users else text.parent and is_override
        inherited[text] = inherited[text.parent] | sources
        if is_needed or is_kept:
            texts.append(text)
    for text in sorted(texts, key=lambda text: (text.kind, text.id)):
        about = tuple(" ".join(line.split()) for line in _about(text, users.get(text, []), game))
        references = (_reference(text),)
        yield Wanted(
            Message(text.contexts[0], text.source, flags=_flags(text.source), about=about, references=references),
            text.contexts,
        )


def _about(text: Text, users: list[Text], game: Compilation) -> Iterator[str]:
    entry = game.find(text.kind, text.id)
    name = entry.value.get("name") if entry else None
    of = f"{text.kind}/{text.id}" + (f", {name}" if name and name != text.source else "")
    yield f"The {text.dotted} of {of}. {text.description}"
    if text.parent:
        yield _OVERRIDE
    if heirs := [each.id for each in users if each is not text]:
        more = [count(len(heirs) - _USERS_NAMED, "other")] if len(heirs) > _USERS_NAMED else []
        yield f"Shared by {listing([*sorted(heirs)[:_USERS_NAMED], *more], 'and')}."
    if found := placeholders(text.source):
        yield f"Keep {listing(found, 'and')} untranslated."


def _reference(text: Text) -> str:
    place = at_value(text.spot)
    name = " ".join(place.source.name.split())
    name = f"\u2068{name}\u2069" if " " in name else name  # As gettext marks such a name.
    return f"{name}:{place.line}"


def _flags(source: str) -> tuple[str, ...]:
    """The flag is for a text whose braces are all plain placeholders, since the tools would misjudge any other."""
    rest, found = re.subn(r"\{[A-Za-z_][A-Za-z0-9_]*\}", "", source)
    return (BRACE_FORMAT,) if found and not re.search("[{}]", rest) else ()


def _refusals() -> Iterator[tuple[str, str | None, str]]:
    calls = extract_from_dir(PACKAGE / "runtime", keywords={"say": None}, directory_filter=lambda _folder: True)
    for source in sorted({text for _, _, text, _, _ in calls if isinstance(text, str)}):
        is_whole = source.endswith(".")
        yield source, None, f"{'A' if is_whole else 'Part of a'} reason that the game gives for refusing an action."


def _site_words(game: Compilation, language: str) -> Iterator[tuple[str, str | None, str]]:
    for (source, plural), page in sorted(words_used(game, language).items(), key=lambda pair: pair[0][0]):
        yield source, plural, f"In the encyclopedia, as in {page}."
