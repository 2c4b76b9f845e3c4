"""Works out a project file from a game's existing data.

The files are parsed once to find their records, kinds, ids and parents. That draft is compiled, the references are
proposed from its entries, and they are then linked in that compilation, which saves a second one.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...base import codes
from ...base.errors import UsageError
from ...base.findings import Finding
from ...base.model import Entry
from ...checks.declared_references import link_declared_references
from ...checks.finalize import finalize
from ...checks.rules import known_codes
from ...host.paths import printable
from ...pipeline import Progress, collector_paused, compile_content, no_progress
from ...project.compilation import Compilation
from ...read.formats import content_suffixes
from ...read.project_file import project_file_in, read_settings
from .draft import Draft
from .kinds import settle_kinds
from .name_field import propose_names
from .project_text import EXPECTED, project_text
from .references import propose_references
from .sources import draft_sources
from .survey import survey
from .vocabulary import specific_words


class Adoption(NamedTuple):
    path: Path
    draft: Draft
    game: Compilation
    unreadable: list[Finding]


def adopt(folder: Path, output: Path | None = None, progress: Progress = no_progress) -> Adoption:
    """Write the project file, by default into the folder. Raises `UsageError` if there is one, or no data."""
    path = output or project_file_in(folder)
    if os.path.lexists(path):
        raise UsageError(f"'{path}' is there already, and is never overwritten. Give another file with -o.")
    with collector_paused():
        draft, unreadable = _first_draft(folder)
        if os.path.lexists(own := project_file_in(folder)):
            draft.doubts.insert(0, f"The folder has a {own.name} already, which was not read.")
        written: list[Entry] = []
        game = compile_content([folder], path, progress=progress, unsaved=_unsaved(path, draft), on_read=written.extend)
        if not game.stopped:
            lacks_parents = {each.message for each in game.findings if each.code == codes.UNKNOWN_PROTO.name}
            propose_references(draft, game, written, is_mod=len(lacks_parents) > 1)
            propose_names(draft, game)
            game = _linked(game, path, draft)
    _create(path, project_text(draft))
    return Adoption(path, draft, game, unreadable)


def _first_draft(folder: Path) -> tuple[Draft, list[Finding]]:
    surveyed = survey(folder)
    names = [printable(name) for name in reversed(folder.resolve().parts[1:])]
    title = next(filter(specific_words, names), "Encyclopedia")
    draft = draft_sources(surveyed, title, names[0] if names else title)
    if not draft.sources:
        endings = (
            f"Lootsmith reads files that end in {', '.join(content_suffixes())}, "
            "and others that are plainly in one of those formats."
        )
        if surveyed.files:
            endings = f"{surveyed.files[0].name} is empty, or has only a header."
        reasons = [f"{each.file}:{each.line}: {each.message}" for each in surveyed.unreadable[:10]] or [endings]
        raise UsageError("\n".join([f"No records were found in '{folder}'.", *reasons]))
    settle_kinds(draft)
    return draft, surveyed.unreadable


def _unsaved(path: Path, draft: Draft) -> dict[Path, bytes]:
    return {path.resolve(): project_text(draft).encode()}


def _linked(game: Compilation, path: Path, draft: Draft) -> Compilation:
    """The game with the draft's references. Adds the faults that it has to those that the draft makes warnings."""
    project = read_settings(game.project.folders, path, known_codes(), _unsaved(path, draft)).project
    game = replace(game, project=project)
    findings = game.findings + link_declared_references(game)
    draft.warnings = [code for code in EXPECTED if any(each.code == code for each in findings)]
    project.severities = dict.fromkeys(draft.warnings, "warning")
    return replace(game, findings=finalize(findings, project, is_whole=False))


def _create(path: Path, text: str) -> None:
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        raise UsageError(f"Cannot write '{path}': {error.strerror}.") from error
