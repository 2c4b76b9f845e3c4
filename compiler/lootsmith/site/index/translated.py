"""Makes the copy of a game that one language's pages are drawn from."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ...analysis.texts import all_texts
from ...analysis.translations import Translation, translations
from ...base.model import Steps, members, rebuilt
from ...project.compilation import Compilation, Compiled
from .presented import with_copies
from .redact import hidden_entries


def language_folders(game: Compilation) -> list[str]:
    """The content's own language needs none, unless its PO file changes some of the game's texts."""
    return [tag for tag, each in game.cached(translations).items() if tag != game.project.site.language or each.texts]


def translated(game: Compilation, translation: Translation, mask: Callable[[str], str]) -> Compilation:
    """What a public site hides is left as it was written, so that redacting still knows it by those names."""
    texts = {text: each for step in translation.chain for text, each in step.texts.items()}
    hidden = hidden_entries(game)
    changes: dict[Compiled, dict[Steps, str]] = defaultdict(dict)
    for text in game.cached(all_texts):
        entry = game.entries[text.kind].get(text.id) if text.is_shown else None
        if entry and entry not in hidden and (shown := mask(texts.get(text, text.source))) != text.source:
            changes[entry][text.path] = shown
    copies = {entry: replace(entry, value=_with_texts(entry.value, own)) for entry, own in changes.items()}
    return with_copies(game, copies)


def with_designers_words(game: Compilation, word: Callable[[str], str]) -> Compilation:
    """Players never read a scenario, so its name and description are translated among the site's own words."""
    if game.project.site.public:
        return game
    copies = {}
    for entry in (each for kind in game.entries.keys() - game.played().keys() for each in game.entries[kind].values()):
        written = {key: text for key in ("name", "description") if isinstance(text := entry.value.get(key), str)}
        if texts := {(key,): word(text) for key, text in written.items() if word(text) != text}:
            copies[entry] = replace(entry, value=_with_texts(entry.value, texts))
    return with_copies(game, copies) if copies else game


def _with_texts(value: Any, texts: Mapping[Any, str]) -> Any:
    if () in texts:
        return texts[()]
    below: dict[str | int, dict[Steps, str]] = defaultdict(dict)
    for path, text in texts.items():
        below[path[0]][path[1:]] = text
    rows = [(key, _with_texts(inner, below[key]) if key in below else inner, at) for key, inner, at in members(value)]
    return rebuilt(value, rows)
