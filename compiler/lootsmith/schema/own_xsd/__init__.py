"""A game's own XSD, 1.0 or 1.1. It is compiled from files that have been read already, so nothing is fetched.

xmlschema is slow to import, so this package is imported only for a project that has an XSD.
"""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.error import URLError
from urllib.parse import quote as to_url
from urllib.parse import unquote
from urllib.request import OpenerDirector, urlopen

import xmlschema
from lxml import etree
from xmlschema.locations import FALLBACK_LOCATIONS

from ...base.model import Spot
from .fault import XsdFault
from .messages import document_faults

XSD_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
_HOME = "lootsmith-content/"  # Stands for the content folder in addresses.


def is_bundled(namespace: str | None) -> bool:
    """Whether xmlschema comes with a namespace's schema, as it does for `xml:` and XLink."""
    return namespace in FALLBACK_LOCATIONS


class OwnXsd:
    def __init__(self, name: str, spot: Spot, roots: dict[str, Any]) -> None:
        """`roots` has the lxml root of each file, by relative name. `name` is the first of them."""
        self.name = name
        self.spot = spot  # Where the project file names it.
        self._roots = roots
        self._schema: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        """lxml's elements cannot be pickled, so a spawned worker gets their text."""
        return _compiled, (self.name, self.spot, {name: etree.tostring(root) for name, root in self._roots.items()})

    def mistakes(self) -> Iterator[tuple[str, Any, str, str]]:
        """Compile it. Gives the file, the element, the message and the hint for each mistake in the XSD itself."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # They are about an import that names no file, which is allowed.
                # XSD 1.1 takes every 1.0 schema too.
                self._schema = xmlschema.XMLSchema11(
                    f"file:///{_HOME}{to_url(self.name)}", validation="lax", allow="local", opener=self._opener()
                )
            errors = self._schema.maps.all_errors
        except (xmlschema.XMLSchemaException, RecursionError) as error:
            errors = [error]
        seen = set()
        for found in errors:
            file, element = self._element_of(found)
            if element not in seen:
                seen.add(element)
                reason = str(getattr(found, "reason", None) or getattr(found, "message", None) or found)
                reason = reason.splitlines()[0].replace(f"{{{XSD_NAMESPACE}}}", "xs:").rstrip(".:")
                yield file, element, f"This is not valid XSD: {reason}.", "Correct it, or ask whoever wrote the XSD."

    def faults(self, root: Any) -> Iterator[XsdFault]:
        """Every way in which a document, as lxml parsed it, breaks this XSD."""
        return document_faults(self._schema, root, self.name)

    def _name_at(self, url: str | None) -> str | None:
        name = unquote(url or "").replace("\\", "/").partition(_HOME)[2]
        return name if name in self._roots else None

    def _element_of(self, error: Any) -> tuple[str, Any]:
        """xmlschema has parsed each file again, into the same elements in the same order."""
        source, element = getattr(error, "source", None), getattr(error, "elem", None)
        if element is not None and (child := re.search(r"Unexpected child .*? at position (\d+)", str(error))):
            element = element[int(child[1]) - 1]
        name = self._name_at(getattr(source, "url", None))
        if name is None or source is None:
            return self.name, self._roots[self.name]
        pairs = zip(source.root.iter(), self._roots[name].iter(), strict=False)
        return name, next((ours for theirs, ours in pairs if theirs is element), self._roots[name])

    def _opener(self) -> Any:
        library = xmlschema.normalize_url(str(Path(xmlschema.__file__).parent)) + "/"

        def open_url(url: str, *_others: Any, **_options: Any) -> Any:
            if name := self._name_at(url):
                return io.BytesIO(etree.tostring(self._roots[name]))
            if url.startswith(library):
                return urlopen(url)
            raise URLError("It is not in the content folder")

        opener: Any = OpenerDirector()
        opener.open = open_url
        return opener


def _compiled(name: str, spot: Spot, texts: dict[str, bytes]) -> OwnXsd:
    parser = etree.XMLParser(resolve_entities=False)
    xsd = OwnXsd(name, spot, {file: etree.fromstring(text, parser) for file, text in texts.items()})
    list(xsd.mistakes())
    return xsd
