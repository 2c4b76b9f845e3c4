"""Lists the images in a project's icon folder, so that a name finds the same file on every system."""

import os
import unicodedata
from pathlib import Path

from .build_record import input_files
from .paths import is_inside

IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")


def icon_files(folder: Path) -> dict[str, Path]:
    """Map the path of each image, relative to the folder, to its file."""
    files = (file for file in input_files(folder) if file.name.lower().endswith(IMAGES))
    return {
        unicodedata.normalize("NFC", file.relative_to(folder).as_posix()): file
        for file in files
        if (not file.is_symlink() or is_inside(file, folder)) and file.is_file() and os.access(file, os.R_OK)
    }


def icon_name(written: str) -> str:
    """Normalize the value of an `icon` field to a key of `icon_files`. macOS may store é as an e and an accent."""
    return unicodedata.normalize("NFC", written).replace("\\", "/").removeprefix("./")
