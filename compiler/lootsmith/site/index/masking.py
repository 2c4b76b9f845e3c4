"""Rewrites values so that each mention of a hidden entry becomes its alias. A value's shape says what it can mention.

A mention and the entry that it names get the same alias, so the rewritten game plays as the real one does.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from ...base.model import Map, Seq, Spot, members, rebuilt
from ...project.compilation import Compilation, Compiled
from ...runtime._core.formulas import AMOUNT, is_formula
from ...runtime._data.entries import DEFAULT_VARIABLES
from ...runtime._items import slots
from ...schema.kinds import builtin_kinds
from ...schema.shape import Shape
from .aliases import Aliases, is_ordinary_word
from .icons import unnamed_icon
from .presented import Mention

_FORMULA_WORD = re.compile(r"(?<=\[)\s*(?P<label>[^\W\d][\w -]*?)\s*(?=\])|\b[A-Z]_?[A-Z][A-Z0-9_]*\b")
_KIND_AND_ID = re.compile(r"([\w-]+)/([\w-]+)")
_PROSE_FIELDS = ("name", "description")
_NAME_ANYTHING = ("restriction", "key", "formerIds")  # Built-in text that is not a plain word.


class Masker:
    def __init__(self, game: Compilation, hidden: Collection[Compiled]) -> None:
        self._game = game
        self._hidden = hidden
        self._builtin = builtin_kinds(game.project.game is not None)
        visible = [entry for entry in game.finished() if entry not in hidden]
        self._hidden_ids = {(entry.kind, each) for entry in hidden for each in _ids_of(entry)}
        self._hidden_owners = {(entry.kind, entry.id) for entry in hidden}
        self._hidden_icons = {icon for entry in hidden if isinstance(icon := entry.value.get("icon"), str)}
        self.aliases = Aliases(
            [*(each for _, each in self._hidden_ids), *(each for entry in hidden for each in _spellings(entry))],
            (entry.id for entry in visible),
            (_name_of(entry) for entry in visible if not self.has_hidden_name(entry)),
        )
        # A game may keep a whole kind, such as its damage types, in its code. A reference to one is a plain word.
        self._plain_words = {
            reference.target.casefold()
            for entry in visible
            for reference in entry.references
            if not any(map(game.entries.get, reference.link.kinds)) and is_ordinary_word(reference.target)
        }
        self._lent_slots = {
            entry.id.casefold()
            for entry in hidden
            if entry.kind == "itemTypes" and not slots.named({"type": entry.id, "typeSlots": entry.value.get("slots")})
        }
        self._containers: dict[tuple[int, Shape, str], tuple[Any, Any]] = {}
        self._text = cache(self._masked_text)
        self._key = cache(self._masked_key)
        self._defaults = cache(self._masked_defaults)

    def has_hidden_name(self, entry: Compiled) -> bool:
        """Whether an entry only inherits its name, from a hidden one."""
        return "name" in entry.value and self.is_from_hidden(entry.value.at["name"])

    def is_from_hidden(self, spot: Spot) -> bool:
        """Whether a value is written in a hidden entry, abstract or not."""
        return spot[0].owner(spot[2]) in self._hidden_owners

    def is_secret_file(self, path: str) -> bool:
        return path in self._hidden_icons or self.aliases.occurs_in(path)

    def entry(self, kind: str, fields: Map) -> Map:
        builtin = self._builtin[kind].shape if kind in self._builtin else None
        masked: Map = self._value(fields, self._game.project.kind(kind).shape, builtin, "", is_entry=True)
        return masked

    def reference(self, kinds: tuple[str, ...], word: str) -> str:
        for kind in kinds:
            if entry := self._game.entries.get(kind, {}).get(word):
                return self.aliases.of(word) if entry in self._hidden else word
        if any((kind, word) in self._hidden_ids for kind in kinds):
            return self.aliases.of(word)
        if word.casefold() in self._plain_words and not any(map(self._game.entries.get, kinds)):
            return word
        return self.aliases.in_value(word)  # It leads nowhere, and may name a hidden entry under the wrong kind.

    def path(self, path: str) -> str:
        """The path to a creature's property. Each step is masked as that key of a creature is."""
        builtin: Shape | None = self._builtin["monsters"].shape
        shape, steps = self._game.project.kind("monsters").shape, []
        for step in path.split("/"):
            steps.append(self._key(step, shape, builtin))
            shape, builtin = shape.child(step), _builtin_child(builtin, step)
        return "/".join(steps)

    def formula(self, text: str) -> str:
        def masked(found: re.Match[str]) -> str:
            return self.reference(("damageTypes",), found["label"]) if found["label"] else self.variable(found[0])

        return _FORMULA_WORD.sub(masked, text)

    def variable(self, name: str) -> str:
        """One that reads a hidden attribute is masked too, since it is usually short for that attribute's name."""
        if name == AMOUNT or name in DEFAULT_VARIABLES:
            return name
        path = self._game.project.variables.get(name)
        is_secret = self.path(path) != path if path else self.aliases.in_value(name) != name
        return self.aliases.of(f"${name}").upper() if is_secret else name

    def slot(self, name: str) -> str:
        """An item type that has no slots lends its id to one."""
        return self.aliases.of(name) if name.casefold() in self._lent_slots else self.aliases.in_prose(name)

    def _value(self, value: Any, shape: Shape, builtin: Shape | None, field: str, is_entry: bool = False) -> Any:
        """`builtin` is the shape that Lootsmith's own schemas give the value. `field` is the nearest key above it."""
        if isinstance(value, Mention):
            return self._mention(value)
        if isinstance(value, str):
            return self._text(value, shape.narrow(value) if shape.narrow else shape, builtin, field)
        if not isinstance(value, Map | Seq):
            return value
        key = id(value), shape, field  # Children share what they inherit. The value is kept, and so is its id.
        if key not in self._containers:
            shape = shape.narrow(value) if shape.narrow else shape
            if isinstance(value, Map):
                rows = self._fields(value, shape, builtin, is_entry)
            else:
                rows = self._list_members(value, shape, builtin, field)
            self._containers[key] = value, value if rows == members(value) else rebuilt(value, rows)
        return self._containers[key][1]

    def _mention(self, mention: Mention) -> str:
        masked = self.reference((mention.kind,), mention.id)
        return mention if masked == mention.id else masked

    def _list_members(self, value: Seq, shape: Shape, builtin: Shape | None, field: str) -> list[tuple[Any, ...]]:
        rows: list[tuple[Any, ...]] = []
        for index, member, spot in members(value):
            inner = shape.position(index)
            if shape.link and not inner.link and isinstance(member, str):
                inner = shape
            rows.append((index, self._value(member, inner, builtin and builtin.members, field), spot))
        return rows

    def _fields(self, value: Map, shape: Shape, builtin: Shape | None, is_entry: bool) -> list[tuple[Any, ...]]:
        rows: list[tuple[Any, ...]] = []
        for key, inner, spot in members(value):
            if is_entry and key in ("id", "icon", *_PROSE_FIELDS) and isinstance(inner, str):
                rows.append((key, self._common_field(key, inner), spot))
            else:
                masked = self._value(inner, shape.child(key), _builtin_child(builtin, key), key)
                name = self._mention(key) if isinstance(key, Mention) else self._key(key, shape, builtin)
                rows.append((name, masked, spot))
        # A page may show the schema's default for a field that is left out.
        defaults = self._defaults(shape, builtin).items() if rows else ()
        return rows + [(key, default, rows[0][2]) for key, default in defaults if key not in value]

    def _common_field(self, key: str, text: str) -> str:
        if key == "icon":
            return unnamed_icon(text) if self.is_secret_file(text) else text
        return self.aliases.in_prose(text) if key == "description" else text

    def _masked_defaults(self, shape: Shape, builtin: Shape | None) -> Mapping[str, str]:
        return {
            key: masked
            for key, inner in shape.fields.items()
            if isinstance(inner.default, str)
            and (masked := self._text(inner.default, inner, _builtin_child(builtin, key), key)) != inner.default
        }

    def _masked_key(self, key: str, shape: Shape, builtin: Shape | None) -> str:
        if builtin and key in builtin.fields:
            return key
        if shape.key_link:
            return self.reference(shape.key_link.kinds, key)
        if shape.is_requirements and "." in key:
            head, _, tail = key.partition(".")
            inner = self._key(tail, shape.child(head), _builtin_child(builtin, head))
            return f"{self._key(head, shape, builtin)}.{inner}"
        return self.aliases.in_prose(key) if key in shape.fields else self._any_text(key)

    def _masked_text(self, text: str, shape: Shape, builtin: Shape | None, field: str) -> str:
        if shape.link:
            return self.reference(shape.link.kinds, text)
        if builtin is None or field in _NAME_ANYTHING:
            return self._any_text(text)
        if text in builtin.options:
            return text
        if builtin.title == "path":
            return self.path(text)
        if builtin.types != {"string"}:  # A word or a formula in place of a number.
            return self._any_text(text)
        if field in ("slot", "slots"):
            return self.slot(text)
        if field == "race" and self._game.entries.get("races"):
            return self.reference(("races",), text)
        return self.aliases.in_prose(text)

    def _any_text(self, text: str) -> str:
        """Text of which no schema says what it names."""
        if is_formula(text, self._game.project.names):
            return self.aliases.in_value(text) if text.isdecimal() else self.formula(text)
        pieces = _KIND_AND_ID.split(text)
        for at in range(1, len(pieces), 3):
            kind, word = pieces[at : at + 2]
            if kind in self._game.entries or kind in self._builtin:
                pieces[at + 1] = self.reference((kind,), word)
            pieces[at] = kind + "/"
        return self.aliases.in_value("".join(pieces))


def _builtin_child(builtin: Shape | None, key: str) -> Shape | None:
    return builtin and (builtin.fields.get(key) or builtin.rest)


def _ids_of(entry: Compiled) -> list[str]:
    return [entry.id, *entry.value.get("formerIds", ())]


def _spellings(entry: Compiled) -> set[str]:
    """Its name, also as a file or a flag would have it."""
    words = _name_of(entry).split()
    return {between.join(words) for between in " -_" if words}


def _name_of(entry: Compiled) -> str:
    name = entry.value.get("name")
    return name.strip() if isinstance(name, str) else ""
