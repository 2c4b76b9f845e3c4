"""Brings one language's PO file up to date with the game."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from ...analysis.translations import Coverage, Translation
from ...base.errors import UsageError
from ...base.languages import language_tag, usual_plural_forms
from ...base.model import Source
from ...host.paths import shown_path
from ...host.writing import save_file
from ...project.compilation import Compilation
from ...project.po_files import LOCALES, MARK, MARK_COMMENT, RUNTIME, SITE, Message, PoFile
from ...read.discovery import find_po_files
from .merging import merged
from .messages import wanted_messages
from .po_text import po_text


@dataclass(frozen=True)
class Update:
    path: Path
    is_changed: bool
    fuzzy: int
    texts: Coverage
    refusals: Coverage
    site: Coverage
    needs_texts: bool
    needs_words: bool


def update_po_file(game: Compilation, language: str) -> Update:
    """The file is in the last content folder. Raises `UsageError` if it cannot be written."""
    layer = len(game.project.folders) - 1
    existing = next(
        (each for each in game.translations if (each.source.layer, each.language) == (layer, language)), None
    )
    old = existing or _new_file(game, language)
    assert old.header
    earlier = [each for each in game.translations if each.language == language and each is not old]
    messages = merged(wanted_messages(game, old, earlier), old.messages)
    # Translators' tools wrap and order a file in their own ways, and that is no change.
    is_changed = existing is None or set(map(_unwrapped, messages)) != set(map(_unwrapped, old.messages))
    if is_changed:
        _save(old.path, po_text([_updated_header(old.header), *messages]))
    now = Translation(game, language, [*earlier, replace(old, messages=tuple(messages))])
    fuzzy = sum(each.is_fuzzy and not each.is_obsolete for each in messages)
    parts = now.coverage, now.word_coverage(RUNTIME), now.word_coverage(SITE)
    return Update(old.path, is_changed, fuzzy, *parts, now.needs_texts, now.needs_words)


def _updated_header(header: Message) -> Message:
    fields = re.sub(r"(?i)charset=[\w-]+", "charset=UTF-8", header.texts[0])
    is_marked = any(comment.startswith(MARK) for comment in header.comments)
    return replace(header, texts=(fields,), comments=header.comments if is_marked else (*header.comments, MARK_COMMENT))


def _unwrapped(message: Message) -> Message:
    words = ("".join(line.split()) for line in message.about)
    return replace(message, about=("".join(words),), flags=tuple(sorted(message.flags)))


def _new_file(game: Compilation, language: str) -> PoFile:
    home = game.project.folders[-1]
    if not home.is_dir():
        raise UsageError(f"Translations go in a content folder, and '{home}' is a file. Name its folder.")
    found = find_po_files(home, game.project)
    path = (found[0].parent if found else home / LOCALES) / f"{language}.po"
    if path.is_symlink() or path.exists() or any(language_tag(each.stem) == language for each in found):
        raise UsageError(
            f"'{shown_path(path.parent)}' already has a file for {language} that is ignored or that Lootsmith did not "
            f"write, so it is left alone. If Lootsmith did write it, put the line '# {MARK}: 1' at its top. If not, "
            "move it out of the folder. Then run this again."
        )
    fields = {
        "Project-Id-Version": " ".join(game.project.site.title.split()),
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": usual_plural_forms(language),
        MARK: "1",
    }
    header = Message(None, "", texts=("".join(f"{name}: {value}\n" for name, value in fields.items()),))
    return PoFile(path, Source(shown_path(path), path.name, layer=len(game.project.folders) - 1), language, header)


def _save(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder '{shown_path(path.parent)}': {error.strerror}.") from error
    save_file(path, text.encode(errors="replace"))
