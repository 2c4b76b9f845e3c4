"""The wire format of @reldens/skills: events become `{act, owner, data}` on a server, and handler calls on a client."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from ._data import paths
from .effects import Outcome
from .events import DEFAULT_EVENTS, Event, Events
from .game import Creature
from .progression import ClassPath, LevelSet
from .skills import Skill

__all__ = ["Client", "Receiver", "Sender", "SkillsServer"]

Message = dict[str, Any]

_START, _LEVEL_UP, _EXPERIENCE, _CAST, _DAMAGE = "rski.ICpe", "rski.Lu", "rski.Ea", "rski.Bc", "rski.Ad"
_HANDLERS: Mapping[str, tuple[str, tuple[str, ...]]] = {  # With the fields that a handler may count on.
    _START: ("on_init_class_path_end", ("lvl", "lab", "exp", "skl")),
    _LEVEL_UP: ("on_level_up", ("lvl", "lab")),
    _EXPERIENCE: ("on_level_experience_added", ("exp",)),
    _CAST: ("on_skill_before_cast", ("skillKey",)),
    _DAMAGE: ("on_skill_attack_apply_damage", ("d",)),
}
_FIELDS: Mapping[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("lvl", "exp", "ne", "x", "y", "d"), paths.is_number),
    **dict.fromkeys(("lab", "nl", "skillKey"), lambda value: isinstance(value, str)),
    "skl": lambda value: isinstance(value, list) and all(isinstance(skill, str) for skill in value),
}


class Client(Protocol):
    def send(self, message: Message, /) -> object:
        """To the owner's player alone."""

    def broadcast(self, message: Message, /) -> object:
        """To everyone who should see the owner."""


class Sender:
    """Turns one owner's events into messages, until `close` or `Events.remove_owner`."""

    def __init__(self, owner: Any, client: Client, *, events: Events | None = None, id_property: str = "id") -> None:
        self.owner, self.client = owner, client
        self._owner_id = paths.read(owner, id_property)
        self._events = events or (owner.game.events if isinstance(owner, Creature) else DEFAULT_EVENTS)
        callbacks: dict[Event, Callable[..., None]] = {
            Event.CLASS_PATH_INIT_END: self._started,
            Event.LEVEL_UP: self._levelled_up,
            Event.EXPERIENCE_ADDED: self._experience_added,
            Event.BEFORE_CAST: self._cast_began,
            Event.DAMAGE: self._damaged,
        }
        self._listeners = [self._events.on(owner, *pair, id_property=id_property) for pair in callbacks.items()]

    def close(self) -> None:
        for listener in self._listeners:
            self._events.off(listener)

    def _message(self, act: str, **data: Any) -> Message:
        sent = {name: value for name, value in data.items() if value is not None}
        return {"act": act, "owner": self._owner_id, "data": sent}

    def _started(self, path: ClassPath) -> None:
        state = {"lvl": path.level, "lab": path.label, "exp": path.experience, "skl": list(path.skills)}
        goal, own_label = path._announced_goal() or None, path._label_at(path.level)
        self.client.send(self._message(_START, **state, ne=goal, nl=own_label))

    def _levelled_up(self, path: LevelSet) -> None:
        if isinstance(path, ClassPath):
            new, goal = list(path._just_gained) or None, path._announced_goal()
            self.client.send(self._message(_LEVEL_UP, lvl=path.level, lab=path.label, skl=new, ne=goal))

    def _experience_added(self, path: LevelSet, amount: float) -> None:
        if isinstance(path, ClassPath):
            self.client.send(self._message(_EXPERIENCE, exp=path.experience))

    def _cast_began(self, skill: Skill, target: Any) -> None:
        x, y = skill._ends(None)[0] or (None, None)
        self.client.broadcast(self._message(_CAST, skillKey=skill.id, x=x, y=y, extraData=self._extra(skill, target)))

    def _damaged(self, skill: Skill | Outcome, target: Any, amount: float, new_value: float) -> None:
        self.client.broadcast(self._message(_DAMAGE, d=amount, extraData=self._extra(skill, target)))

    def _extra(self, skill: Skill | Outcome, target: Any) -> Any:
        describe = paths.field(self.owner, "get_skill_extra_data")
        return describe(skill, target) if callable(describe) else None


class SkillsServer:
    """Joins a class path, new or loaded from a save, to a client, and sends its starting state."""

    def __init__(self, path: ClassPath, client: Client) -> None:
        self.path = path
        self.sender = Sender(path.owner, client, events=path.events, id_property=path._id_property)
        self.sender._started(path)

    def close(self) -> None:
        """The player has left: remove the owner's listeners and timers."""
        self.path.events.remove_owner(self.path.owner, id_property=self.path._id_property)


class Receiver:
    """Subclass it with the handlers that you need. `actions` maps further acts to a method's name or a function."""

    def __init__(self, actions: Mapping[str, str | Callable[[Message], object]] | None = None) -> None:
        self._actions = dict(actions or {})

    def process(self, message: object) -> bool:
        """Call the handler for a message, given as a dict or as JSON. False if it was ignored."""
        if isinstance(message, str | bytes | bytearray):
            try:
                message = json.loads(message)
            except (ValueError, RecursionError):
                return False
        if not isinstance(message, dict) or not isinstance(act := message.get("act"), str):
            return False
        name, required = _HANDLERS.get(act, ("", ()))
        if required and not ("owner" in message and _is_well_formed(message.get("data"), required)):
            return False
        action = self._actions.get(act, name)
        handler = getattr(self, action, None) if isinstance(action, str) else action
        if callable(handler):
            handler(message)
        return callable(handler)


def _is_well_formed(data: Any, required: tuple[str, ...]) -> bool:
    if not isinstance(data, dict) or not all(name in data for name in required):
        return False
    return all(is_valid(data[name]) for name, is_valid in _FIELDS.items() if name in data)
