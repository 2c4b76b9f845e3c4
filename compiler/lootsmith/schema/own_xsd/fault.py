"""One way in which a document breaks a game's own XSD."""

from typing import Any, NamedTuple

from ...base.model import Steps
from ...base.names import camel

FEW_NAMES = 12  # Up to this many tags or choices are listed in full.


class XsdFault(NamedTuple):
    element: Any  # As lxml parsed it.
    message: str
    hint: str
    attribute: str | None = None
    is_in_value: bool = False
    lacks: tuple[Any, str] | None = None  # An element, and the name of a child or attribute that it is left without.

    @property
    def path(self) -> Steps:
        """The fields from the entry down to it."""
        tags = [each.tag for each in (self.element, *self.element.iterancestors())][-3::-1]
        return tuple(camel(local_name(tag)) for tag in (*tags, *filter(None, [self.attribute])))


def local_name(name: str) -> str:
    """lxml writes a name in a namespace as {namespace}name."""
    return name.rpartition("}")[2]


def shown_tag(name: str) -> str:
    return f"<{local_name(name)}>"


def namespace_hint(wanted: str) -> str:
    namespace = wanted.rpartition("}")[0].removeprefix("{")
    return f'It is in the wrong namespace. Write xmlns="{namespace}" in its tag.'
