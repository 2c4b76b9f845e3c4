"""A summary of a JSON Schema with what reading needs: at each place, the types, choices, fields and references.

A shape says how to read a value and never whether it is valid, so the branches of allOf, anyOf, oneOf and if are
merged. Which branch holds is not known until an entry has been flattened, so text is typed at first only by what holds
in all of them (`Shape.certain`), and `retype` does the rest afterwards.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..base.model import AT_POSITIONS
from ..base.names import fold
from ..base.suggest import Speller

TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


class Link(NamedTuple):
    """What a reference may point at."""

    kinds: tuple[str, ...]
    soft: bool  # Checked only in a game that has such entries, and then as a warning.
    source: bool  # Whoever holds this reference gives players access to what it names.
    requires: bool = False  # What it names must be reached before its holder can be.
    is_declared: bool = False  # By `refs` in the project file, and not by a schema.
    by_field: str = ""  # The field of the target that is written in place of its id, if any.


@dataclass(eq=False)
class Shape:
    types: frozenset[str] = frozenset()
    title: str = ""  # Its own, or else the name of the definition that it comes from.
    description: str = ""
    default: Any = None
    expected: str = ""  # The schema's own words for what belongs here.
    options: tuple[Any, ...] = ()  # From enum and const.
    only_options: bool = False  # Whether no other text will do.
    choices: dict[str, str] = field(default_factory=dict)  # Each folded spelling of a text option, and that option.
    choice_aliases: tuple[str, ...] = ()  # Other words for some of the choices, as the schema writes them.
    fields: dict[str, "Shape"] = field(default_factory=dict)
    required: frozenset[str] = frozenset()  # The fields that every value has, whichever branch it matches.
    aliases: dict[str, str] = field(default_factory=dict)
    patterns: list[tuple[Callable[[str], bool], "Shape"]] = field(default_factory=list)
    rest: "Shape | None" = None  # The values of a mapping whose keys are free.
    closed: bool = False
    members: "Shape | None" = None  # Of a list's members, at whatever position.
    positions: tuple["Shape", ...] = ()  # For a tuple: the member at each position, and last any further one.
    contained: "Shape | None" = None  # Of the members that `contains` asks for.
    minimum: float | None = None
    maximum: float | None = None
    certain: "Shape | None" = None  # What holds for a scalar in every branch, where that is less than all of this.
    is_loose: bool = False  # Whether a value can be valid without having one of the `types`.
    narrow: "Callable[[Any], Shape] | None" = None  # Gives the shape of just the branches that a value is in.
    link: Link | None = None
    key_link: Link | None = None
    key_expected: str = ""
    is_dice: bool = False
    is_text: bool | None = None  # Whether players read it, so that it is translated. None if it does not say.
    formula_traits: frozenset[str] = frozenset()  # Of these: exact, amount, no-target and no-dice.
    unit: str | None = None  # Of a time, which may also be written as 500ms, 8s or 2m.
    is_requirements: bool = False
    one_or_more: bool = False  # A lone value stands for a list of it.
    shorthand: str | None = None  # A lone value stands for a record with this field.
    member_tag: str | None = None  # What XML calls one member.
    xml_form: str | None = None  # The part of xml.schema.json that says how XML spells this.
    ordinary: dict[str, Any] = field(default_factory=dict, init=False)  # The values of texts that have been read here.

    @cached_property
    def is_scalar(self) -> bool:
        return self.types.isdisjoint(("object", "array"))

    @cached_property
    def types_but_null(self) -> frozenset[str]:
        """An optional list or text is written just as a required one is."""
        return self.types - {"null"}

    @cached_property
    def has_references_or_dice(self) -> bool:
        """Whether there is a reference or a dice roll here, or anywhere inside."""
        return any(each.link or each.key_link or each.is_dice for each in self.with_inner_shapes())

    @cached_property
    def fields_without_references_or_dice(self) -> frozenset[str]:
        return frozenset(name for name, inner in self.fields.items() if not inner.has_references_or_dice)

    @cached_property
    def field_speller(self) -> Speller:
        return Speller([*self.fields, *self.aliases])

    @cached_property
    def in_any_branch(self) -> "Shape":
        """This shape, for typing a scalar by all of its branches."""
        return replace(self, certain=None)

    @cached_property
    def _edits(self) -> "Shape":
        return Shape(types=frozenset({"object"}), rest=self.child(0))

    def with_inner_shapes(self) -> Iterator["Shape"]:
        """This shape and those inside it at any depth, once each, nearest first."""
        waiting, seen = [self], {self}
        for each in waiting:
            yield each
            for inner in (*each.fields.values(), *dict(each.patterns).values(), each.rest, each.members):
                if inner and inner not in seen:
                    seen.add(inner)
                    waiting.append(inner)

    def position(self, index: int) -> "Shape":
        return self.positions[min(index, len(self.positions) - 1)] if self.positions else self.child(index)

    def child(self, step: str | int) -> "Shape":
        if isinstance(step, int):
            return self.members or ANY
        if step in self.fields:
            return self.fields[step]
        if self.is_requirements and "." in step:
            shape = self
            for part in step.split("."):
                shape = shape.child(part)
            return shape
        for matches, shape in self.patterns:
            if matches(step):
                return shape
        return self.rest or (TEXT if step == "id" else ANY)

    def argument(self, operator: str) -> "Shape":
        """The shape of what an operator takes, on a value of this shape."""
        if operator in ("$edit", AT_POSITIONS):
            return self._edits
        if operator in ("$add", "$remove") and not self.types:
            return ANY_LIST
        return self.child(0) if operator == "$each" else self if operator in ("$replace", "$add", "$remove") else ANY

    def field_like(self, name: str) -> str | None:
        """The field or alias that a name spells, ignoring case and separators."""
        if name in self.fields:
            return name
        folded = fold(name)
        return next((known for known in (*self.fields, *self.aliases) if fold(known) == folded), None)


ANY = Shape()
ANY_LIST = Shape(types=frozenset({"array"}))
BOOLEAN = Shape(types=frozenset({"boolean"}))
TEXT = Shape(types=frozenset({"string"}))
