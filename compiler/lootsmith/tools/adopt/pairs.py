"""Finds the XML elements that are key and value pairs, as `<attribute key="weight" value="5"/>` is."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ...base.model import Map
from ...base.names import fold
from ...read.raw import Repeated
from .draft import DataFile
from .record_fields import has_identity

_KEYS = ("key", "k", "name")
_VALUES = frozenset(["value", "val", "v"])
# A name is a key only in an element that says nothing itself: <drop name="gold" value="3"/> is a drop.
_BARE_TAGS = frozenset(
    "attr attribute entry field option param parameter prop property set setting stat value var "  # noqa: SIM905
    "bool float int string".split()
)


def find_pairs(files: list[DataFile]) -> dict[str, list[str]]:
    """Each such element's name, and the attribute that holds its key."""
    keys: dict[str, Counter[str]] = defaultdict(Counter)
    with_value: Counter[str] = Counter()
    for root in (tree.value for file in files for tree in file.documents if isinstance(tree.value, Map)):
        for tag, element, is_in_root in _elements(root, True):
            names = {fold(name): name for name in element}
            wanted = _KEYS if fold(tag) in _BARE_TAGS else _KEYS[:-1]
            is_record = is_in_root and not has_identity(root)
            keys[tag]["" if is_record else next((names[key] for key in wanted if key in names), "")] += 1
            with_value[tag] += not _VALUES.isdisjoint(names)
    return {
        tag: [key for key, _ in used.most_common() if key]
        for tag, used in keys.items()
        if used[""] < 0.5 * used.total() and with_value[tag] >= 0.5 * used.total()
    }


def _elements(holder: Map, is_root: bool) -> Iterator[tuple[str, Map, bool]]:
    for tag, value in holder.items():
        several: Any = value if type(value) is Repeated else (value,)
        for element in several:
            if type(element) is Map:
                yield tag, element, is_root
                yield from _elements(element, False)
