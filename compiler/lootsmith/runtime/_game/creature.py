"""A character or a monster in a `Game`: what a game's code can ask of it and have it do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from .._core import stats
from .._core.changes import Change, workable
from .._data import entries, paths
from .._data.entries import Entry
from .._items import stacks
from ..clocks import TOLERANCE
from ..effects import Outcome
from ..events import Event
from ..progression import ClassPath
from ..skills import Result, Skill
from ..skills.base import Cast
from . import actions, belongings, holdings, landing, skill_host
from .active import Active, ActiveEffects
from .attack import plan_attack
from .belongings import LEARNED_KINDS, Item
from .declarations import GameError, path_to
from .definitions import ACTIONS
from .readiness import Named
from .refusals import attempt, perform, worded
from .sheet import Sheet
from .views import StatView

if TYPE_CHECKING:
    from ..game import Game

Targets: TypeAlias = "Creature | Iterable[Creature] | None"


class Creature(stats.HasSheet, Mapping[str, Any]):
    """Made by `Game.spawn`. As a mapping it has a plain character's fields, so the lower level works on it too.

    Each action returns a Result, which is false if the rules refused it, and then nothing has changed.
    """

    _sheet: Sheet
    __eq__, __hash__ = object.__eq__, object.__hash__  # Two rats that are alike are still two rats.

    def __init__(self, game: Game, kind: str, entry_id: str, fields: dict[str, Any]) -> None:
        self.game = game
        self.id: str = fields["id"]
        self.kind, self.entry_id = kind, entry_id
        self.path: ClassPath | None = None
        self._sheet = Sheet(self, fields)
        self._effects = ActiveEffects(self)
        self._skills: dict[str, Skill] = {}
        self._experience: float = 0  # Where no class path keeps it.
        self._busy_until: float = 0
        self._ready_at: dict[str, float] = {}  # For each item that has a cooldown.
        self._feats_used: dict[str, int] = {}  # Today.
        self._was_down = self._is_looted = self._is_removed = False

    # What it is.

    @property
    def name(self) -> str:
        return str(self._sheet.fields.get("name") or self.entry_id)

    @property
    def level(self) -> int:
        level: int = self._sheet.fields["level"]
        return level

    @property
    def experience(self) -> float:
        return self.path.experience if self.path else self._experience

    @property
    def is_down(self) -> bool:
        return not self._sheet.fields["attributes"].get(self.game._declared.health.id, 0) > 0

    @property
    def busy_for(self) -> float:
        """The seconds until it can act again."""
        wait = self._busy_until - self.game.clock.time()
        for cast in self._casts if self._skills else ():
            wait = max(wait, cast.remaining)
        return wait if wait > TOLERANCE else 0

    @property
    def data(self) -> dict[str, Any]:
        """The game's own JSON data, which is saved with the creature."""
        data: dict[str, Any] = self._sheet.fields["data"]
        return data

    @property
    def effects(self) -> list[Outcome]:
        """The effects that are on it, oldest first."""
        return [active.outcome for active in self._effects.all if active.id]

    def stat(self, name: str) -> Any:
        """The value in play of an attribute, or at a path such as `skills/swords`."""
        path = self._path_of(name)
        value = self._sheet.value(path)
        return 0 if value is paths.MISSING and path.startswith("skills/") else paths.present(value, path)

    def base(self, name: str) -> Any:
        """The value without equipment or bonuses."""
        return self._sheet.base(self._path_of(name))

    def has_effect(self, effect_id: str) -> bool:
        return any(active.id == effect_id for active in self._effects.all)

    def is_blocked(self, action: str) -> bool:
        """Whether a condition forbids its `attacks`, `skills`, `spells` or `items`."""
        if action not in ACTIONS:
            raise GameError(f"A condition blocks {', '.join(ACTIONS)}, not {action!r}.")
        return self._effects.blocking(action) is not None

    def count(self, item_id: str) -> int:
        """How many it carries, not counting what it wears."""
        return stacks.count(self, item_id)

    def cooldown(self, id: str) -> float:
        """The seconds until a skill, or else an item, is ready again."""
        if id in self._skills:
            return self._skills[id].cooldown
        wait = self._ready_at.get(id, 0) - self.game.clock.time()
        return wait if wait > TOLERANCE else 0

    # Actions, which take time.

    def attack(self, target: Creature) -> Result:
        return perform(self.game, lambda: plan_attack(self, target))

    def use(self, item: Item, target: Targets = None, *, allies: Targets = None) -> Result:
        return perform(self.game, lambda: actions.plan_use(self, item, _named(target, allies)))

    def cast(self, spell_id: str, target: Targets = None, *, allies: Targets = None) -> Result:
        return perform(self.game, lambda: actions.plan_cast(self, spell_id, _named(target, allies)))

    def use_skill(self, skill_id: str, target: Targets = None, *, allies: Targets = None) -> Result:
        return worded(self.game, skill_host.use_skill(self, skill_id, _named(target, allies)))

    def use_feat(self, feat_id: str, target: Targets = None, *, allies: Targets = None) -> Result:
        """For a feat that has `usesPerDay`."""
        return perform(self.game, lambda: actions.plan_feat(self, feat_id, _named(target, allies)))

    # Belongings.

    def give(self, item: Item, quantity: int | None = None) -> Result:
        """Put an item in its inventory."""
        return belongings.give(self, item, quantity)

    def take(self, item: Item, quantity: int = 1) -> Result:
        """Take an item out of its inventory."""
        return attempt(self.game, lambda: belongings.take(self, item, quantity))

    def equip(self, item: Item, slot: str | None = None) -> Result:
        return attempt(self.game, lambda: belongings.equip(self, item, slot))

    def unequip(self, item: Item) -> Result:
        """Takes the name of a slot too."""
        return attempt(self.game, lambda: belongings.unequip(self, item))

    def craft(self, item_id: str) -> Result:
        return attempt(self.game, lambda: belongings.craft(self, item_id))

    def buy(self, shop_id: str, item_id: str, quantity: int = 1) -> Result:
        return attempt(self.game, lambda: belongings.buy(self, shop_id, item_id, quantity))

    def sell(self, shop_id: str, item: Item, quantity: int = 1) -> Result:
        return attempt(self.game, lambda: belongings.sell(self, shop_id, item, quantity))

    def read(self, scroll: Item) -> Result:
        """Learn the spells of a scroll, which spends it."""
        return attempt(self.game, lambda: belongings.read_scroll(self, scroll))

    def identify(self, item: Item, skill: str | float = "assaying") -> Result:
        return attempt(self.game, lambda: belongings.identify(self, item, skill))

    # What a game's own code does to it.

    def apply(self, rows: Iterable[Entry], source: str | None = None, *, user: Creature | None = None) -> Result:
        """Apply effects or modifiers. With a `source` they last until `remove`. Their formulas read `user`."""
        checked = actions.read_rows(self, [rows] if isinstance(rows, dict) else rows)
        return perform(self.game, lambda: actions.plan_apply(self, checked, source, user or self))

    def remove(self, name: str) -> Result:
        """End all that has this source, or else each effect with this id that no item or feat holds."""
        ended = self._effects.end_where(lambda active: active.source == name)
        return Result(applied=ended or self._effects.end_where(lambda active: active.id == name and not active.holding))

    def set(self, name: str, value: Any) -> None:
        """Set a base value, within its bounds."""
        path = self._path_of(name)
        self._sheet.base(path)  # So that a misspelt name raises, and does not become a new attribute.
        if path == "level" and self.path:
            raise GameError("A class path keeps this creature's level. Use level_up, level_down or add_experience.")
        with self._sheet.changing(), self._sheet.for_change_to(path):
            self._sheet.set_base(path, value, revives=True)

    def learn(self, kind: str, entry_id: str) -> Result:
        """Gain one of the `skills`, `spells` or `feats`, if its requirements are met."""
        entry = self._learnable(kind, entry_id)
        return attempt(self.game, lambda: belongings.learn(self, kind, entry, entry_id))

    def forget(self, kind: str, entry_id: str) -> Result:
        entry = self._learnable(kind, entry_id)
        return attempt(self.game, lambda: belongings.forget(self, kind, entry, entry_id))

    def add_experience(self, amount: float) -> None:
        if self.path:
            self.path.add_experience(amount)
        else:
            self._experience += amount

    def level_up(self) -> bool:
        """False at the top of its class path, or without one."""
        return self.path is not None and self.path.level_up()

    def level_down(self) -> bool:
        if self.path and self.level > self.path.level:  # It was spawned at a level that its path does not have.
            self["level"] -= 1
            return True
        return self.path is not None and self.path.level_down()

    # As a plain character.

    def __getitem__(self, key: str) -> Any:
        return StatView(self, key) if key in paths.KEYED_BY_ID else self._sheet.fields[key]

    def __setitem__(self, key: str, value: Any) -> None:
        if key in ("id", *paths.KEYED_BY_ID):
            raise GameError(f"A creature's {key} cannot be replaced.")
        with self._sheet.changing():
            self._sheet.fields[key] = value

    def get(self, key: str, default: Any = None) -> Any:
        return StatView(self, key) if key in paths.KEYED_BY_ID else self._sheet.fields.get(key, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._sheet.fields)

    def __len__(self) -> int:
        return len(self._sheet.fields)

    def __repr__(self) -> str:
        return f"<Creature {self.id}>"

    # For the other parts of the game.

    @property
    def _class_skills(self) -> Sequence[str]:
        return self.path.skills if self.path else ()

    @property
    def _casts(self) -> list[Cast]:
        return self.game.events._timers.on(self, Cast)

    def _path_of(self, name: str) -> str:
        return name if "/" in name or (name == "level" and name not in self["attributes"]) else path_to(name)

    def _learnable(self, kind: str, entry_id: str) -> Entry:
        if kind not in LEARNED_KINDS:
            raise GameError(f"A creature learns {', '.join(LEARNED_KINDS)}, not {kind!r}.")
        return entries.get(self.game.content, kind, entry_id)

    def _buff(self, skill: Skill, planned: Iterable[Change], seconds: float) -> bool:
        made = workable(planned, self)
        if made:
            self._effects.start(
                Active(self, {}, {}, made, user=paths.field(skill.owner, "id", None), skill=skill.id), seconds
            )
        return bool(made)

    def _tick(self, active: Active) -> None:
        landing.tick(active)

    def _follow_holdings(self) -> bool:
        return holdings.follow(self)

    def _cancel_cast(self) -> None:
        for cast in self._casts:
            cast.skill.cancel()

    def _announce_health(self) -> None:
        """Fire `down` or `revived`, if the creature has fallen or risen since the last time."""
        if self._was_down != self.is_down:
            self._was_down = not self._was_down
            if self._was_down:
                self._cancel_cast()
            self.game.events._fire(self.id, Event.DOWN if self._was_down else Event.REVIVED, (self,))


def _named(target: Targets, allies: Targets) -> Named:
    targets, friends = ([each] if isinstance(each, Creature) else list(each or ()) for each in (target, allies))
    return Named(targets, friends)
