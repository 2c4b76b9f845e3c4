"""Lists the files in a project's templates folder, and finds which of them the encyclopedia uses."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from .icons import IMAGES, icon_name
from .paths import BUILD_RECORD, is_housekeeping, is_inside
from .resources import resource

EXTRA_STYLE = "extra.css"
TEXT = (".html", ".css", ".js", ".svg")
ASSETS = (*IMAGES, ".ico", ".woff2", ".woff", ".ttf", ".otf", ".eot", ".css", ".js")
_COMPUTED_NAME = re.compile(r"""([\w-]+)/[\w-]*(?:\{\{|\$\{|["']\s*[~+])""")  # As in portraits/{{ entry.id }}.png.
_WORD = re.compile(r"[\w.-]+")


class Usage(NamedTuple):
    """Files by their paths from the folder."""

    named: dict[str, Path]  # Those that take the place of a built-in file, and those that a used file names.
    computed: dict[str, Path]  # Those in a folder from which a used file works out a name.
    unused: dict[str, Path]


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted(file.name for file in resource("templates").iterdir() if file.suffix in TEXT))


def usage(folder: Path, kinds: Iterable[str]) -> Usage:
    unused = _files(folder)
    starts = (*built_in_names(), EXTRA_STYLE, *(f"kinds/{kind}.html" for kind in kinds))
    found = Usage({name: unused.pop(name) for name in starts if name in unused}, {}, unused)
    usable = [
        name for name, file in unused.items() if name.lower().endswith((".html", *ASSETS)) and _can_read(file, folder)
    ]
    waiting = list(found.named.values())
    for file in waiting:
        text = _text(file, folder)
        words, folders = set(_WORD.findall(text)), set(_COMPUTED_NAME.findall(text))
        for name in usable if text else ():
            *above, last = f"assets/{name}".split("/")
            is_named = last in words if _WORD.fullmatch(last) else last in text
            if name in unused and (is_named or above[-1] in folders):
                waiting.append(unused[name])
                (found.named if is_named else found.computed)[name] = unused.pop(name)
    return found


def _files(folder: Path) -> dict[str, Path]:
    files = []
    for top, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if not (is_housekeeping(name) or Path(top, name, BUILD_RECORD).exists())]
        files += [Path(top, name) for name in names if not is_housekeeping(name)]
    return {icon_name(file.relative_to(folder).as_posix()): file for file in sorted(files)}


def _can_read(file: Path, folder: Path) -> bool:
    return file.name.isprintable() and is_inside(file, folder) and file.is_file() and os.access(file, os.R_OK)


def _text(file: Path, folder: Path) -> str:
    """Empty for an image or a font, and for a file that cannot be read, which has an error of its own."""
    if file.suffix.lower() in TEXT and _can_read(file, folder):
        with suppress(OSError):
            return icon_name(unquote(file.read_text("utf-8", "replace")))
    return ""
