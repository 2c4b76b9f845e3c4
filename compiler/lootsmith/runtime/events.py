"""Tells a game what the rules are doing. Listeners are kept by owner, so others' listeners cost an owner nothing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from ._core.lasting import Lasting, Timers
from ._data import paths

__all__ = ["DEFAULT_EVENTS", "Event", "Events", "Listener"]

EVERYONE = ("everyone",)  # The scope of `Game.on`, which hears every owner.


class Event(StrEnum):
    """Each is also its name in lower case, so "level_up" will do for Event.LEVEL_UP."""

    BEFORE_VALIDATE = auto()
    VALIDATE_SUCCESS = auto()
    VALIDATE_FAIL = auto()
    BEFORE_EXECUTE = auto()
    BEFORE_RANGE = auto()
    AFTER_RANGE = auto()
    OWNER_EFFECTS = auto()
    BEFORE_CAST = auto()
    AFTER_CAST = auto()
    CAST_CANCELLED = auto()
    BEFORE_LOGIC = auto()
    AFTER_LOGIC = auto()
    AFTER_EXECUTE = auto()
    DAMAGE = auto()
    EFFECT_MODIFIERS = auto()
    BUFF_ENDED = auto()
    PHYSICAL_HIT = auto()
    LEVELS_INIT_START = auto()
    LEVEL_GENERATED = auto()
    LEVELS_SET = auto()
    LEVELS_INIT_END = auto()
    LEVEL_MODIFIERS = auto()
    LEVEL_UP = auto()
    LEVEL_DOWN = auto()
    EXPERIENCE_ADDED = auto()
    SKILLS_SET = auto()
    CLASS_PATH_INIT_END = auto()
    BEFORE_ADD_SKILLS = auto()
    AFTER_ADD_SKILLS = auto()
    BEFORE_REMOVE_SKILLS = auto()
    AFTER_REMOVE_SKILLS = auto()
    SPAWNED = auto()
    ATTACK = auto()
    HEALING = auto()
    EFFECT_STARTED = auto()
    EFFECT_ENDED = auto()
    DOWN = auto()
    REVIVED = auto()
    DROPS = auto()


@dataclass(eq=False)
class Listener:
    """A handle for `Events.off`."""

    event: str
    callback: Callable[..., object]
    key: Hashable
    _scope: Hashable
    _owner: Any  # Held so that, if the scope is its identity, no other object can come to share it.
    _active: bool = True


def scope_of(owner: Any, id_property: str = "id") -> Hashable:
    """Whose events these are: the owner's `events_prefix`, else its id, else the object itself."""
    for found in (paths.field(owner, "events_prefix"), paths.find(owner, id_property.split("/"))):
        if found is not paths.MISSING and found is not None and isinstance(found, Hashable):
            return found
    return "object", id(owner)


class Events:
    """The listeners and timers of every owner in one game. `id_property` is an entry's `ownerIdProperty`."""

    def __init__(self) -> None:
        self._listeners: dict[Hashable, dict[str, tuple[Listener, ...]]] = {}
        self._timers = Timers()

    @property
    def listener_count(self) -> int:
        return sum(len(listeners) for scope in self._listeners.values() for listeners in scope.values())

    @property
    def timer_count(self) -> int:
        return len(self._timers)

    def on(
        self, owner: Any, event: str, callback: Callable[..., object], *, key: Hashable = None, id_property: str = "id"
    ) -> Listener:
        """Call `callback` on each of the owner's events of this name, after the listeners already there."""
        listener = Listener(event, callback, key, scope_of(owner, id_property), owner)
        scope = self._listeners.setdefault(listener._scope, {})
        scope[event] = (*scope.get(event, ()), listener)
        return listener

    def off(self, listener: Listener) -> None:
        """Remove one listener. Removing it again does nothing."""
        scope = self._listeners.get(listener._scope, {})
        if listener not in scope.get(listener.event, ()):
            return
        listener._active = False
        scope[listener.event] = tuple(other for other in scope[listener.event] if other is not listener)
        if not any(scope.values()):
            del self._listeners[listener._scope]

    def off_key(self, owner: Any, key: Hashable, *, id_property: str = "id") -> None:
        """Remove the owner's listeners that were added with this key."""
        for listener in self._all(scope_of(owner, id_property)):
            if listener.key == key:
                self.off(listener)

    def remove_owner(self, owner: Any, *, id_property: str = "id") -> None:
        """Remove the owner's listeners, cancel its cast, and end the buffs and effects that are on it."""
        for listener in self._all(scope_of(owner, id_property)):
            self.off(listener)
        for lasting in reversed(self._timers.on(owner, Lasting)):
            self._timers.stop(lasting)

    def fire(self, owner: Any, event: str, *args: Any, id_property: str = "id") -> None:
        """Call the owner's listeners. A game may fire events of its own."""
        self._fire(scope_of(owner, id_property), event, args)

    def _fire(self, scope: Hashable, event: str, args: tuple[Any, ...]) -> None:
        for heard in (scope, EVERYONE):
            if listeners := self._listeners.get(heard):
                for listener in listeners.get(event, ()):
                    if listener._active:  # An earlier listener may have removed it.
                        listener.callback(*args)

    def _all(self, scope: Hashable) -> list[Listener]:
        return [listener for listeners in self._listeners.get(scope, {}).values() for listener in listeners]


DEFAULT_EVENTS = Events()
