"""Finds the words that a game's site uses, by making its pages."""

from ..project.compilation import Compilation
from . import Site
from .render.words import Pattern, recording


def words_used(game: Compilation) -> dict[Pattern, str]:
    """Each phrase, with the first page that has it."""
    site, found = Site(game), dict[Pattern, str]()
    for path in sorted(site._makers):
        with recording() as asked:
            site.file(path)
        found = dict.fromkeys(asked, path) | found
    return found
