"""Replaces several folders with staged ones: all of them, or after a failure none.

Not every system can exchange two folders in one step, so an old folder first moves aside to `.NAME-previous`. If the
process is killed just then, the old folder is still whole there, and the next build puts it back.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .writing import move


def previous_name(folder: str) -> str:
    return f".{folder}-previous"


def swap_folders(output: Path, staging: Path, folders: Iterable[str]) -> None:
    """Move each folder aside and its staged one, if there is one, in. On any failure the moves are undone."""
    begun = []
    try:
        for folder in folders:
            for source, target in (
                (output / folder, output / previous_name(folder)),
                (staging / folder, output / folder),
            ):
                if source.exists():
                    begun.append((source, target))  # Before the move, since Ctrl-C can come just after it.
                    move(source, target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                with suppress(OSError):  # The other folders can still go back, and the first error is the one to tell.
                    move(target, source)
        raise


def restore_previous(output: Path, folders: Iterable[str]) -> None:
    """Put back each folder that an interrupted swap moved aside and did not replace."""
    for folder in folders:
        if (output / previous_name(folder)).exists() and not (output / folder).exists():
            move(output / previous_name(folder), output / folder)


def discard_previous(output: Path, trash: Path, folders: Iterable[str]) -> None:
    """Move the replaced folders to the trash. Deleting one where it is could leave half of it to be restored."""
    trash.mkdir()
    for folder in folders:
        if (output / previous_name(folder)).exists():
            move(output / previous_name(folder), trash / folder)
