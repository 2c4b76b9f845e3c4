"""Words for players that can be translated after they are made.

A phrase is its English text, so code that knows nothing of languages is unaffected, and no rule needs to know which
language its game is in. `lootsmith translate` collects the text of each call to `say` in the runtime.
"""

from collections.abc import Callable, Mapping, Sequence
from threading import Event

# Until this is set, every phrase is an exact `str`, since some serializers refuse a subclass.
LANGUAGE_LOADED = Event()


class Phrase(str):
    """English text that remembers the template and the values that it was made from."""

    template: str
    values: Mapping[str, object]

    def __str__(self) -> str:
        return self  # So that `str(error)` is still a phrase.


class Mention(str):
    """An id, which a translation shows as its entry's name."""

    kind: str


def say(template: str, /, **values: object) -> str:
    if not LANGUAGE_LOADED.is_set():
        return template.format_map(values)
    phrase = Phrase(template.format_map(values))
    phrase.template, phrase.values = template, values
    return phrase


def mention(kind: str, entry_id: str) -> Mention:
    made = Mention(entry_id)
    made.kind = kind
    return made


def either(parts: Sequence[str]) -> str:
    return _joined(parts, lambda first, second: say("{first} or {second}", first=first, second=second))


def both(parts: Sequence[str]) -> str:
    return _joined(parts, lambda first, second: say("{first} and {second}", first=first, second=second))


def in_turn(parts: Sequence[str]) -> str:
    return _joined(parts, lambda first, second: say("{first}; {second}", first=first, second=second))


def _joined(parts: Sequence[str], pair: Callable[[str, str], str]) -> str:
    """Halving the list keeps the phrase shallow, however long the list is."""
    if len(parts) < 2:
        return parts[0] if parts else ""
    half = len(parts) // 2
    return pair(_joined(parts[:half], pair), _joined(parts[half:], pair))
