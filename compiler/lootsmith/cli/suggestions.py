"""The commands that a command suggests to run next."""

import re
from pathlib import Path


def command_line(*arguments: str | Path) -> str:
    """With double quotes, which every shell takes."""
    words = (f'"{each}"' if re.search(r"[^\w./\\:-]", str(each)) else str(each) for each in arguments)
    return " ".join(["lootsmith", *words])


def adopt_suggestion(folder: str) -> str:
    command = command_line("adopt", folder)
    return f"These files seem to follow a game's own conventions. To read them as they are, run: {command}\n"
