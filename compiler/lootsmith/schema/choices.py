"""Matches what an author typed to one of a field's choices."""

import re
from collections.abc import Iterable
from functools import lru_cache

# A space, _ or - that only parts two words. At an end, as in `A-` and `-1`, or between digits, it has a meaning.
SEPARATOR = re.compile(r"(?<=[^\W\d_])[\s_-]+(?=[^\W_])|(?<=\d)[\s_-]+(?=[^\W\d_])")


@lru_cache(4096)
def fold_choice(text: str) -> str:
    """`Non-combat`, `non_combat` and `NonCombat` all give `noncombat`."""
    return SEPARATOR.sub("", text.strip()).casefold()


def choices_by_spelling(spellings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each folded spelling and its choice, less those that could mean two choices, as `m` could of `m` and `M`."""
    meanings: dict[str, set[str]] = {}
    for spelling, choice in spellings:
        meanings.setdefault(fold_choice(spelling), set()).add(choice)
    return {spelling: choices.pop() for spelling, choices in meanings.items() if len(choices) == 1}
