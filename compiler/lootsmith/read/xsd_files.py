"""Reads the XSD that a project names for a kind, with the files that it includes or imports."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from ..base import codes
from ..base.findings import Finding, Place, Unreadable, at_value, fault
from ..base.model import Source, Spot
from ..base.wording import quote
from ..schema.own_xsd import XSD_NAMESPACE, OwnXsd, is_bundled
from .formats.xml.as_saved import SavedXml
from .formats.xml.tree import parse_tree

_REFERRING_TAGS = [f"{{{XSD_NAMESPACE}}}{tag}" for tag in ("include", "import", "redefine", "override")]
_NO_FILE = "There is no such file inside the content folder."


def read_xsd(
    name: str, spot: Spot, find: Callable[[str], Path | None], read: Callable[[Path], Source], findings: list[Finding]
) -> OwnXsd | None:
    """None if it has mistakes. `find` gives the path of a relative name, and `read` reads the file there."""
    files: dict[str, SavedXml] = {}
    mistakes: list[Finding] = []
    name = posixpath.normpath(name.replace("\\", "/"))
    waiting, seen = [(name, at_value(spot))], set()
    while waiting:
        wanted, place = waiting.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        try:
            files[wanted] = saved = _read_file(wanted, place, find, read)
        except Unreadable as error:
            mistakes.append(error.finding)
            continue
        for element in saved.root.iterchildren(*_REFERRING_TAGS):
            location, place = element.get("schemaLocation"), saved.place(element, "schemaLocation")
            target = _target(location or "", wanted)
            if location and (not is_bundled(element.get("namespace")) or (not _is_address(target) and find(target))):
                waiting.append((target, place))
    xsd = None if mistakes else OwnXsd(name, spot, {key: saved.root for key, saved in files.items()})
    for file, element, message, hint in xsd.mistakes() if xsd else ():
        mistakes.append(fault(codes.INVALID_SCHEMA, files[file].place(element), message, hint))
    findings += mistakes
    return None if mistakes else xsd


def _is_address(location: str) -> bool:
    return bool(re.match(r"[A-Za-z][\w+.-]*:|/", location))


def _target(location: str, referrer: str) -> str:
    name = unquote(location.strip()).replace("\\", "/")
    return name if _is_address(name) else posixpath.normpath(posixpath.join(posixpath.dirname(referrer), name))


def _read_file(
    name: str, named_at: Place, find: Callable[[str], Path | None], read: Callable[[Path], Source]
) -> SavedXml:
    message = f"The XSD {quote(name)} cannot be read."
    if _is_address(name):
        hint = "Schemas are never fetched. Save a copy in the content folder, and refer to that."
        raise Unreadable(codes.INVALID_SCHEMA, named_at, message, hint)
    path = find(name)
    if path is None or not path.is_file():
        raise Unreadable(codes.INVALID_SCHEMA, named_at, message, _NO_FILE)
    source = read(path)
    saved = SavedXml(source) if parse_tree(source, []) else None  # For its wording of syntax errors, and its limits.
    if saved is None or saved.root.tag != f"{{{XSD_NAMESPACE}}}schema":
        place = saved.place(saved.root) if saved else Place(source, 0)
        hint = f'An XSD starts with <xs:schema xmlns:xs="{XSD_NAMESPACE}">.'
        raise Unreadable(codes.INVALID_SCHEMA, place, "This is not an XSD.", hint)
    return saved
