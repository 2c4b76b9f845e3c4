"""The entries as a plugin sees them: read-only copies, whose dicts and lists know where they were written."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn

from ...base.findings import Place, at_key, at_value
from ...base.model import Map, Seq, Spot, Steps, members
from ...project.compilation import Compilation, Compiled


class Location(NamedTuple):
    entry: Compiled
    path: Steps
    place: Place


class _Origin(NamedTuple):
    entry: Compiled
    path: Steps
    spot: Spot
    value: Map | Seq


def _refuse_change(*_arguments: Any, **_options: Any) -> NoReturn:
    raise TypeError("A rule cannot change the entries. Work on a copy, such as dict(entry) or sorted(tags).")


class _Fields(dict[str, Any]):
    __slots__ = ("_origin",)
    _origin: _Origin
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse_change

    def __missing__(self, key: object) -> NoReturn:
        entry, path, *_ = self._origin
        error, inside = KeyError(key), f" in {'.'.join(map(str, path))}" if path else ""
        error.add_note(f"{entry.kind}/{entry.id} has no {key!r}{inside}. Use .get({key!r}) where it may be absent.")
        raise error

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # So that `copy` and `deepcopy` give something that can be changed.


class _Members(list[Any]):
    __slots__ = ("_origin",)
    _origin: _Origin
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse_change
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse_change

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Entries(Mapping[str, Mapping[str, Any]]):
    """The finished entries, by kind and then id. A kind is copied when a rule first asks for it."""

    def __init__(self, game: Compilation) -> None:
        self._kinds = {kind: game.entries.get(kind, {}) for kind in sorted({*game.project.kinds, *game.entries})}
        self._copies: dict[str, Mapping[str, Any]] = {}

    def __getitem__(self, kind: str) -> Mapping[str, Any]:
        if kind not in self._copies:
            entries = self._kinds[kind].values()
            copies = {entry.id: _copy(_Origin(entry, (), entry.spot, entry.value)) for entry in entries}
            self._copies[kind] = MappingProxyType(copies)
        return self._copies[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)


def _copy(origin: _Origin) -> _Fields | _Members:
    entry, path, _, container = origin
    copies = {
        key: _copy(_Origin(entry, (*path, key), spot, value)) if isinstance(value, Map | Seq) else value
        for key, value, spot in members(container)
    }
    made = _Fields(copies) if isinstance(container, Map) else _Members(copies.values())
    made._origin = origin
    return made


def locate(holder: object, key: str | int) -> Location:
    """Where `holder[key]` is written, or where the holder is if it has no such member."""
    if not isinstance(holder, _Fields | _Members):
        raise TypeError(
            'A Problem starts with an entry, or a dict or list inside one, and a key: Problem(item, "cost", ...). '
            "A copy or a lone value does not know where it was written."
        )
    entry, path, spot, container = holder._origin
    if isinstance(container, Seq):
        key = range(len(container))[key]  # type: ignore[index]  # Raises as the list would, and counts from the end.
        place = at_value(container.at[key])
    elif isinstance(key, str) and key in container and (path or key != "id"):
        place = (at_key if isinstance(container[key], Map | Seq) else at_value)(container.at[key])
    else:
        place = at_key(spot)
    return Location(entry, (*path, key), place)
