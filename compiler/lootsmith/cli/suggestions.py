"""The commands that a command suggests to run next."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..base import codes

if TYPE_CHECKING:
    from ..driver import Run

_OF_OTHER_CONVENTIONS = (codes.GUESSED_KIND.name, codes.XML_STRUCTURE.name)
_FEWEST_SIGNS = 3


def command_line(*arguments: str | Path) -> str:
    """With double quotes, which every shell takes."""
    words = (f'"{each}"' if re.search(r"[^\w./\\:-]", str(each)) else str(each) for each in arguments)
    return " ".join(["lootsmith", *words])


def adopt_suggestion(run: "Run") -> str:
    """For a folder that has no project file, and most of whose records or files do not follow our conventions."""
    project = run.game.project
    if run.ok or project.own_files or len(project.folders) > 1 or not project.folders[0].is_dir():
        return ""
    signs = [
        each
        for each in run.findings
        if each.code in _OF_OTHER_CONVENTIONS or (each.code == codes.MISSING_FIELD.name and each.path == "id")
    ]
    files = {each.file for each in run.findings} | {each.spot[0].path for each in run.game.written}
    is_most = 2 * len(signs) >= run.entry_count or 2 * len({each.file for each in signs}) > len(files)
    if len(signs) < _FEWEST_SIGNS or not is_most:
        return ""
    command = command_line("adopt", project.folders[0])
    return f"These files seem to follow a game's own conventions. To read them as they are, run: {command}\n"
