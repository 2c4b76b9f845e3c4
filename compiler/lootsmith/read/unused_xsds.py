"""Warns of a game's own XSD that judges no file, which would otherwise look just like one that passes them all."""

from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, at_value, fault
from ..base.names import upper_first
from ..base.wording import quote
from ..project.settings import Project
from .discovery import ContentFile
from .files import FileContent


def unused_xsds(project: Project, files: list[ContentFile], contents: list[FileContent]) -> Iterator[Finding]:
    xml = [(file, content) for file, content in zip(files, contents, strict=True) if file.format.name == "XML"]
    if not project.folders[0].is_dir() or not all(content.is_readable for _, content in xml):
        return
    judged = {kind for file, content in xml for kind in (file.kind, *content.kinds)}
    for name, kind in project.kinds.items():
        if kind.own_xsd and name not in judged:
            message = f"No XML file holds the kind {quote(name)}, so this XSD judges nothing."
            hint = f"A file's outermost element gives its kind, such as <{upper_first(name)}>. "
            hint += f'To say otherwise, add a [[sources]] table with the files and kind = "{name}".'
            yield fault(codes.GUESSED_KIND, at_value(kind.own_xsd.spot), message, hint, path=("kinds", name, "xsd"))
