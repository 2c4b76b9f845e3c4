"""A gettext PO file as Lootsmith holds it. `read.po` reads one, and `tools.translate` writes one."""

import gettext
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..base.findings import Place
from ..base.languages import usual_plural_forms
from ..base.model import Source

LOCALES = "locales"  # The folder that holds them, in a content folder.
MARK = "X-Lootsmith"  # The header that tells our files from a game's own.
MARK_COMMENT = f"{MARK}: keep this line, by which Lootsmith knows its file."  # Babel drops a header, but no comment.
SITE, RUNTIME = "site", "runtime"  # The contexts of Lootsmith's own words. That of an entry's text has slashes.
COUNT = "count"  # The placeholder for the number that chooses a plural form.
FUZZY = "fuzzy"


@dataclass(frozen=True)
class Message:
    context: str | None
    source: str
    plural: str | None = None
    texts: tuple[str, ...] = ("",)  # The translation, or one for each plural form.
    flags: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()  # The translators' own.
    about: tuple[str, ...] = ()  # What the text is, as `translate` says it.
    references: tuple[str, ...] = ()
    previous: str | None = None  # The source that a fuzzy translation was made from.
    is_obsolete: bool = False
    places: tuple[Place, ...] = field(default=(), compare=False)  # Of its first keyword, and then of each text.

    @property
    def key(self) -> tuple[str | None, str]:
        """What no two messages of a file may share."""
        return self.context, self.source

    @property
    def is_filled(self) -> bool:
        return all(text.strip() for text in self.texts)

    @property
    def is_fuzzy(self) -> bool:
        return FUZZY in self.flags


@dataclass(frozen=True, eq=False)
class PoFile:
    path: Path
    source: Source
    language: str
    header: Message | None = None  # None where the file could not be read.
    messages: tuple[Message, ...] = ()

    @property
    def plural_forms(self) -> str:
        found = re.search(r"(?im)^Plural-Forms:(.+)$", self.header.texts[0]) if self.header else None
        return found[1].strip() if found else usual_plural_forms(self.language)


@cache
def plural_rule(plural_forms: str) -> tuple[int, Callable[[int], int]]:
    """How many forms there are, and which one a number takes. Raises `ValueError` for a header that is not valid."""
    found = re.fullmatch(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?", plural_forms)
    # Dividing by anything but a plain number could fail for a number that is not tried here.
    if not found or re.search(r"[%/](?!\s*[1-9])", found[2]):
        raise ValueError(plural_forms)
    forms, choose = int(found[1]), gettext.c2py(found[2])
    if not all(0 <= choose(number) < forms for number in range(1000)):
        raise ValueError(plural_forms)
    return forms, lambda number: choose(number) % forms
