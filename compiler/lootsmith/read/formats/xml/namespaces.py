"""Resolves the prefixes of names. expat can, but then refuses a prefix that a file uses and does not declare."""

_XSI, _XSD = "http://www.w3.org/2001/XMLSchema-instance", "http://www.w3.org/2001/XMLSchema"


class Namespaces:
    """A declaration holds from where it is made to the end of the file, or to the next one of its prefix."""

    def __init__(self) -> None:
        self.root_prefix = ""
        self._uris = {"xsi": _XSI, "xs": _XSD, "xsd": _XSD}

    def declare(self, attributes: dict[str, str]) -> None:
        for name, uri in attributes.items():
            if name.startswith("xmlns:"):
                self._uris[name.removeprefix("xmlns:")] = uri

    def plain_name(self, name: str) -> str:
        """Drop a prefix that means the root element's namespace. Any other may tell two fields apart, so it stays."""
        prefix, _, local = name.partition(":")
        uri = self._uris.get(prefix, prefix)
        if uri == self._uris.get(self.root_prefix, self.root_prefix):
            return local or name
        return f"xsi:{local}" if uri == _XSI else name

    def builtin_type(self, name: str) -> str | None:
        """`int` for `xs:int`, and None for a type of the game's own."""
        prefix, _, local = name.rpartition(":")
        return local if self._uris.get(prefix) == _XSD else None
