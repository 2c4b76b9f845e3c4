"""Finds each text that names an entry: as a reference, a key, a step of a path or a formula, a label or a slot."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ...base.findings import Place, at_key, at_value
from ...base.model import Calculation, Map, Name, Pending, Seq, Span, Spot, Steps, members
from ...link.merge import without_operators
from ...link.variants import PATTERN
from ...project.compilation import Compilation
from ...runtime._core.formulas import is_formula
from ...runtime._game.spawning import CREATURE_KINDS
from ...runtime.dice.parser import LABEL
from ...schema.kinds import Kind
from ...schema.shape import ANY, Link, Shape
from .item_types import lends_its_id_to_a_slot
from .target import Target

_DOTTED_NAME = re.compile(r"(?<![\w.{])[^\W\d]\w*+(?:\.\w++)++")
_DAMAGE_TYPES = "damageTypes"
_RACE = Shape(link=Link(("races",), soft=True, source=False))  # Requirements compare with it, though it is not checked.
_PATH_FIELDS = ("propertyKey", "minProperty", "maxProperty")
_NOT_MENTIONS = (("id",), ("formerIds",))
_PROSE = (("name",), ("description",), ("icon",))


class Text(NamedTuple):
    """A key or a scalar at the spot where it is written. Children and parents share it."""

    spot: Spot
    is_key: bool
    text: str

    @property
    def place(self) -> Place:
        return (at_key if self.is_key else at_value)(self.spot)


class Occurrence(NamedTuple):
    """A text that has the old id in it."""

    path: Steps
    spans: tuple[Span, ...]  # The parts that name the entry. None do in a text that only looks alike.
    holder: Map | None = None  # For a key, its mapping.


class Occurrences:
    """Gathers them from entries as they are written, or from flattened ones."""

    def __init__(self, game: Compilation, target: Target) -> None:
        self.mentions: dict[Text, Occurrence] = {}
        self.others: dict[Text, Occurrence] = {}
        self.doubts: dict[Text, Occurrence] = {}  # Those of the others that no schema says are not references.
        self._game = game
        self._target = target
        self._folded = target.old.casefold()
        self._is_slot = lends_its_id_to_a_slot(game, target)
        self._creatures = [game.project.kind(name).shape for name in CREATURE_KINDS]
        self._kind: Kind = game.project.kind(target.kind)
        self._links: Mapping[tuple[Steps, bool], Link] = {}
        self._seen: dict[tuple[int, Shape, Steps], Any] = {}

    def add_entry(self, kind: Kind, fields: Map, links: Mapping[tuple[Steps, bool], Link]) -> None:
        """`links` has the references that the checks found, by path and by whether each is a key."""
        self._kind, self._links = kind, links
        self._mapping(fields, kind.shape, ())

    def add_names(self, names: Iterable[Name], field: str) -> None:
        """Those that can only be ids of the entry's own kind."""
        for text, spot in names:
            if text == self._target.old:
                self.add(Text(spot, False, text), (field,), [(0, len(text))])

    def add(self, text: Text, path: Steps, spans: Iterable[Span], holder: Map | None = None) -> None:
        occurrence = Occurrence(path, tuple(sorted(set(spans))), holder)
        (self.mentions if occurrence.spans else self.others).setdefault(text, occurrence)

    def as_reference(self, text: str, kinds: Iterable[str]) -> Iterator[Span]:
        """A reference means the first of its kinds that has the id."""
        kind, old = self._target.kind, self._target.old
        if text == old or (kind == _DAMAGE_TYPES and text.casefold() == self._folded):  # Play ignores their case.
            meant = next((each for each in kinds if each == kind or text in self._game.entries.get(each, ())), None)
            if meant == kind:
                yield 0, len(text)

    def as_slot(self, text: str) -> Iterator[Span]:
        if self._is_slot and text.casefold() == self._folded:
            yield 0, len(text)

    def in_path(self, text: str) -> Iterator[Span]:
        """The path to a creature's property, such as attributes/hp."""
        return (span for shape in self._creatures for span in self._in_steps(text, (0, len(text)), "/", shape))

    def in_roll(self, text: str) -> Iterator[Span]:
        for label in LABEL.finditer(text):
            for _, length in self.as_reference(label[1].strip(), (_DAMAGE_TYPES,)):
                yield label.start(1), label.start(1) + length

    def _value(self, value: Any, shape: Shape, spot: Spot, path: Steps, link: Link | None = None) -> None:
        """`link` is that of the list that the value is in."""
        if isinstance(value, Map | Seq):
            if (id(value), shape, path) in self._seen:  # Children share what they inherit.
                return
            self._seen[id(value), shape, path] = value
            if isinstance(value, Map):
                self._mapping(value, shape, path)
                return
            shape = _narrowed(shape, value)
            for index, member, at in members(value):
                self._value(member, shape.position(index), at, (*path, index), shape.link)
        elif isinstance(value, Pending):
            self._operators(value, shape, path)
        elif isinstance(value, Calculation):
            text = value.formula
            names = (found.span() for found in _DOTTED_NAME.finditer(text))
            spans = [span for name in names for span in self._in_steps(text, name, ".", self._kind.shape)]
            self.add(Text(value.spot, False, text), path, [*spans, *self._in_patterns(text)])
        elif (isinstance(value, str) or type(value) is int) and self._folded in str(value).casefold():
            self._scalar(Text(spot, False, str(value)), _narrowed(shape, value), path, link)

    def _mapping(self, value: Map, shape: Shape, path: Steps) -> None:
        shape = _narrowed(shape, value)
        for key, inner in value.items():
            inside = (*path, key)
            if inside in _NOT_MENTIONS:
                continue
            if self._folded in key.casefold():
                self._key(value, key, shape, inside)
            inner_shape = self._child(shape, key)
            if key == "value" and isinstance(changed := value.get("propertyKey"), str):
                # A condition compares it with the property, and `set` puts it there.
                at_path = self._at_path(changed)
                inner_shape = at_path if at_path.link else inner_shape
            self._value(inner, inner_shape, value.at[key], inside)

    def _operators(self, value: Pending, shape: Shape, path: Steps) -> None:
        member = shape.child(0)
        by_id = member.link or shape.link or member.child("id").link
        for name, argument, spot in value.operations:
            inside = (*path, name)
            if name == "$remove":
                for index, each, at in members(argument):
                    self._value(each, member, at, (*inside, index), by_id)
            elif name in ("$replace", "$add"):
                self._value(argument, shape, spot, inside)
            elif name == "$each":
                self._value(argument, member, spot, inside, shape.link)
            elif isinstance(argument, Map):  # A patch for each id, or for each position.
                for key, patch, at in members(argument):
                    if name == "$edit" and key == self._target.old:
                        spans = self.as_reference(key, by_id.kinds if by_id else ())
                        self.add(Text(at, True, key), (*inside, key), spans, argument)
                    self._value(patch, member, at, (*inside, key), shape.link)

    def _key(self, holder: Map, key: str, shape: Shape, path: Steps) -> None:
        spans = list(self._in_patterns(key))
        if link := self._links.get((path, True)) or (key not in shape.fields and shape.key_link):
            spans += self.as_reference(key, link.kinds)
        elif shape.is_requirements:
            spans += self._in_steps(key, (0, len(key)), ".", shape)
        text = Text(holder.at[key], True, key)
        self.add(text, path, spans, holder)
        if not spans and not link and not shape.fields and key == self._target.old:
            self.doubts.setdefault(text, self.others[text])

    def _scalar(self, written: Text, shape: Shape, path: Steps, link: Link | None) -> None:
        text = written.text
        field = next((step for step in map(str, reversed(path)) if step[:1] != "$" and not step.isdecimal()), "")
        spans = list(self._in_patterns(text))
        is_open = False
        if link := self._links.get((path, False)) or shape.link or link:
            spans += self.as_reference(text, link.kinds)
        elif shape.title == "path" or (field in _PATH_FIELDS and not shape.options):
            spans += self.in_path(text)
        elif shape.is_dice or ("number" in shape.types and is_formula(text, self._game.project.names)):
            spans += self.in_roll(text)
        elif field in ("slot", "slots") and self._kind.is_built_in:
            spans += self.as_slot(text)
        else:
            is_open = not shape.options and path not in _PROSE and not (shape.types and self._kind.is_built_in)
        self.add(written, path, spans)
        if is_open and not spans and text.removeprefix(f"{self._target.kind}/") == self._target.old:
            self.doubts.setdefault(written, self.others[written])

    def _in_patterns(self, text: str) -> Iterator[Span]:
        """As in a family's {metal.attributes.weight}."""
        for found in PATTERN.finditer(text):
            yield from self._in_steps(text, (found.start(2) + 1, found.end(2)), ".", self._kind.shape)

    def _in_steps(self, text: str, span: Span, separator: str, shape: Shape) -> Iterator[Span]:
        (start, end), old = span, self._target.old
        while start < end:
            rest = text[start:end] + separator
            is_named = shape.key_link and rest.startswith(old + separator) and old not in shape.fields
            if is_named and shape.key_link and any(self.as_reference(old, shape.key_link.kinds)):
                yield start, start + len(old)
                return
            step = rest.partition(separator)[0]
            shape, start = self._child(shape, step), start + len(step) + 1

    def _at_path(self, path: str) -> Shape:
        first, *steps = path.split("/")
        shape = self._of_creature(first)
        for step in steps:
            shape = self._child(shape, step)
        return shape

    def _child(self, shape: Shape, key: str) -> Shape:
        if "array" in shape.types and key.isdecimal():
            return shape.child(0)
        is_creature = "inventory" in shape.fields and "race" in shape.fields
        if is_creature and key == "race":
            return _RACE
        child = shape.child(key)
        # A requirement, and a scenario's patch, may name a field that the project's schema gives to creatures.
        return self._of_creature(key) if child is ANY and (is_creature or shape.is_requirements) else child

    def _of_creature(self, key: str) -> Shape:
        return next((self._child(shape, key) for shape in self._creatures if key in shape.fields), ANY)


def _narrowed(shape: Shape, value: Any) -> Shape:
    return shape.narrow(without_operators(value)) if shape.narrow else shape
