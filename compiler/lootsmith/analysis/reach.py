"""Works out which entries a player can reach, and the causes that keep the others out of reach."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from ..base.model import Spot
from ..base.suggest import Speller
from ..project.compilation import Compilation, Compiled, Reference
from .conditions import Conditions
from .recipes import valid_recipes
from .shops import currency_of
from .sources import ever_gives, given_by_misspelt_fields, giving_fields, is_kept_by_monster, is_source, linking_fields

# Each entry has up to three conditions, numbered from a multiple of 3. It is reached when it is offered and all that
# it requires is reached. It is offered when any of its sources is reached, or when it can be crafted.
_REACHED, _OFFERED, _CRAFTED = range(3)


class Mention(NamedTuple):
    holder: Compiled
    reference: Reference


class Step(NamedTuple):
    """How one member of a circle waits for the next."""

    how: Literal["requires", "recipe", "source"]
    entry: Compiled  # The next.
    spot: Spot  # Where the one names the other.
    is_only_way: bool


class Cause(NamedTuple):
    entry: Compiled
    circle: list[Step]  # From the entry and back to it. Empty where nothing gives the entry.
    idle_source: Mention | None = None  # A place that looks as if it gave the entry, and does not.
    required_by: Mention | None = None

    @property
    def key(self) -> Compiled | None:
        """Where the entry is a door with its key behind it: what has to be given from outside the circle."""
        if not self.circle or self.circle[0].how != "requires":
            return None
        return next((step.entry for step, after in pairwise(self.circle) if after.how != "requires"), None)


class Routes:
    """The shortest way to each entry that can be reached. An entry that has a waiver counts as reached."""

    def __init__(self, numbers: dict[Compiled, int], conditions: Conditions[Spot]) -> None:
        self._numbers, self._entries, self._inputs = numbers, list(numbers), conditions.inputs
        self._met, self._met_by = set(conditions.met), dict(conditions.met_by)

    def is_reached(self, entry: Compiled) -> bool:
        return self._numbers[entry] in self._met

    def covers(self, entry: Compiled) -> bool:
        return entry in self._numbers

    def needs_source(self, entry: Compiled) -> bool:
        return self._numbers[entry] + _OFFERED in self._inputs

    def source(self, entry: Compiled) -> Compiled | None:
        """What first gives it. None if nothing does, or if it is first crafted."""
        giver = self._met_by.get(self._numbers[entry] + _OFFERED)
        return self._entries[giver // 3] if giver is not None and giver % 3 == _REACHED else None

    def is_crafted(self, entry: Compiled) -> bool:
        """Whether crafting is the first way to it."""
        return self._met_by.get(self._numbers[entry] + _OFFERED) == self._numbers[entry] + _CRAFTED

    def requirements(self, entry: Compiled) -> list[Compiled]:
        """What has to be reached before it."""
        inputs = self._inputs.get(self._numbers[entry], ())
        return [self._entries[each // 3] for each in inputs if each % 3 == _REACHED]


class Reach(NamedTuple):
    """An entry counts as reached if it would be but for a mistake that has a finding of its own."""

    left_over: set[Compiled]
    waived: list[Compiled]  # Those left over that have a waiver. Causes are found as if these were reached.
    causes: list[Cause]
    unknown_ids: dict[str, set[str]]  # By kind, those in sources that are not even close to an entry's.
    routes: Routes


def judges_every_kind(game: Compilation) -> bool:
    """Otherwise only items are judged, and all that a monster has counts as given."""
    project = game.project
    return bool(project.game or project.start) or any(link.requires for _, link in game.cached(linking_fields))


def never_happens(game: Compilation, holder: Compiled) -> bool:
    """An encounter with a chance of 0, unless `start` says that the game's own code begins it."""
    if holder.kind != "encounters" or holder.value.get("chance") != 0 or not game.cached(judges_every_kind):
        return False
    return not is_started(game, holder)


def is_started(game: Compilation, entry: Compiled) -> bool:
    """Whether the project file's `start` names it."""
    return (entry.kind, entry.id) in game.cached(_started)


def _started(game: Compilation) -> set[tuple[str, str]]:
    return {(kind, entry_id) for kind, entry_id, _ in game.project.start}


def code_for(kind: str) -> str:
    """The code of the finding about an entry that is left over."""
    return "unobtainable" if kind == "items" else "unreachable"


def reach(game: Compilation) -> Reach:
    return _Search(game).result()


class _Search:
    def __init__(self, game: Compilation) -> None:
        self._game = game
        self._every_kind = game.cached(judges_every_kind)
        self._entries = [entry for entries in game.played().values() for entry in entries.values()]
        self._numbers = {entry: 3 * index for index, entry in enumerate(self._entries)}
        self._spellers: dict[str, Speller] = {}
        self._idle_sources: dict[Compiled, Mention] = {}
        self._unknown_ids: dict[str, set[str]] = {}
        self._required_by: dict[Compiled, Mention] = {}
        self._conditions: Conditions[Spot] = Conditions()
        self._connect()

    def result(self) -> Reach:
        conditions = self._conditions
        left_over = [entry for entry, number in self._numbers.items() if number not in conditions.met]
        waivers = {(waiver.code, waiver.kind, waiver.id) for waiver in self._game.project.waivers}
        waived = [entry for entry in left_over if (code_for(entry.kind), entry.kind, entry.id) in waivers]
        conditions.meet(self._numbers[entry] + part for entry in waived for part in (_REACHED, _OFFERED))
        routes, causes = Routes(self._numbers, conditions), []
        for group in conditions.causes():
            causes.append(cause := self._cause(group))
            # Two-way exits join every locked door of a world into one group, though each is a mistake of its own.
            conditions.meet([self._numbers[cause.key] + _OFFERED] if cause.key else group)
        return Reach(set(left_over), waived, causes, self._unknown_ids, routes)

    def _connect(self) -> None:
        closed, given = self._outset()
        sources = self._sources(closed)
        conditions, met = self._conditions, []
        for entry, number in self._numbers.items():
            needs = self._requirements(entry) if self._every_kind else {}
            if entry.kind in closed and entry not in given:
                ways = sources.get(entry, {})
                if (parts := self._recipe(entry)) is not None:
                    ways[number + _CRAFTED] = entry.spot
                    conditions.add(number + _CRAFTED, parts, needs_all=True)
                    met += [] if parts else [number + _CRAFTED]
                conditions.add(number + _OFFERED, ways, needs_all=False)
                needs[number + _OFFERED] = entry.spot
            if needs:
                conditions.add(number, needs, needs_all=True)
            else:
                met.append(number)
        conditions.meet(met)

    def _outset(self) -> tuple[set[str], set[Compiled]]:
        """The kinds whose entries need a source, and the entries of those that need none after all."""
        game = self._game
        items = game.entries.get("items", {})
        given = {item for key, item in items.items() if item.had_invalid("crafting") or key == currency_of(game)}
        if not self._every_kind:
            return {"items"}, given
        # Every game has characters, so they count as giving items only where one does carry something.
        closed = {
            kind
            for kind, fields in game.cached(giving_fields).items()
            if any(field.kind != kind and (field.kind, kind) != ("characters", "items") for field in fields)
        }
        references = (each for entry in game.entries.get("characters", {}).values() for each in entry.references)
        closed.update(kind for each in references if each.link.source for kind in each.link.kinds)
        closed.update(start.kind for start in game.project.start)
        for kind, entry_id, _ in game.project.start:
            kind = kind if kind in game.entries else Speller(game.entries).nearest(kind) or kind
            if entry := self._meant((kind,), entry_id):
                given.add(entry)
            else:
                closed.discard(kind)  # Any of them may have been meant.
        return closed - {"characters"}, given

    def _sources(self, closed: set[str]) -> dict[Compiled, dict[int, Spot]]:
        game = self._game
        sources: defaultdict[Compiled, dict[int, Spot]] = defaultdict(dict)
        for holder, number in self._numbers.items():
            for reference in holder.references:
                if closed.isdisjoint(reference.link.kinds) or not is_source(holder, reference):
                    continue
                if target := game.target(reference) or self._meant(reference.link.kinds, reference.target):
                    is_kept = self._every_kind and is_kept_by_monster(holder, reference)
                    if not is_kept and not never_happens(game, holder) and ever_gives(game, holder, reference):
                        sources[target].setdefault(number, reference.spot)
                    else:
                        self._idle_sources.setdefault(target, Mention(holder, reference))
                elif not reference.link.soft:
                    for kind in reference.link.kinds:
                        self._unknown_ids.setdefault(kind, set()).add(reference.target)
            for target, spot in given_by_misspelt_fields(game, holder):
                sources[target].setdefault(number, spot)
        return sources

    def _requirements(self, entry: Compiled) -> dict[int, Spot]:
        needs: dict[int, Spot] = {}
        for reference in entry.references:
            if reference.link.requires and (target := self._game.target(reference)):
                needs.setdefault(self._numbers[target], reference.spot)
                self._required_by.setdefault(target, Mention(entry, reference))
        return needs

    def _recipe(self, entry: Compiled) -> dict[int, Spot] | None:
        """The parts and spells that crafting it takes. None if it cannot be crafted."""
        recipe = self._game.cached(valid_recipes).recipes.get(entry.id) if entry.kind == "items" else None
        if recipe is None:
            return None
        needed = {*(("items", part.id) for part in recipe.parts), *(("spells", spell) for spell in recipe.spells)}
        return {
            self._numbers[target]: reference.spot
            for reference in entry.references
            if reference.path[0] == "crafting"
            and (target := self._game.target(reference))
            and (target.kind, target.id) in needed
        }

    def _meant(self, kinds: tuple[str, ...], entry_id: str) -> Compiled | None:
        """The entry with this id, or else the one that the id is a former or a misspelt name of."""
        for kind in kinds:
            entries = self._game.entries.get(kind, {})
            if entry_id in entries:
                return entries[entry_id]
            if kind not in self._spellers:
                self._spellers[kind] = Speller(entries)
            renamed = self._game.cached(Compilation.former_ids).get(kind, {})
            if found := renamed.get(entry_id) or self._spellers[kind].nearest(entry_id):
                return entries[found]
        return None

    def _cause(self, group: list[int]) -> Cause:
        conditions = self._conditions
        if not conditions.inputs[group[0]]:
            entry = self._entries[group[0] // 3]
            return Cause(entry, [], self._idle_sources.get(entry), self._required_by.get(entry))
        # The best place to show is a requirement of something that players are already offered: a locked door.
        _, _, start, first = min(
            (other == each + _OFFERED, each + _OFFERED in conditions.blockers(each), each, other)
            for each in group
            if each % 3 == _REACHED
            for other in conditions.blockers(each)[:1]
        )
        return Cause(self._entries[start // 3], list(self._steps(conditions.circle(start, first))))

    def _steps(self, way: list[int]) -> Iterator[Step]:
        inputs = self._conditions.inputs
        for condition, other in pairwise(way):
            if other % 3 == _REACHED:
                entry, spot = self._entries[other // 3], inputs[condition][other]
                if condition % 3 == _REACHED:
                    yield Step("requires", entry, spot, True)
                elif condition % 3 == _OFFERED:
                    yield Step("source", entry, spot, len(inputs[condition]) == 1)
                else:
                    yield Step("recipe", entry, spot, len(inputs[condition - _CRAFTED + _OFFERED]) == 1)
