"""Resolves the references that the project file declares with `refs`, and reports those that name nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..base.field_paths import ANY_MEMBER, Found, PathFinder, field_at, split_path
from ..base.findings import Finding, at_key, at_value, fault
from ..base.names import noun
from ..base.suggest import Speller, former_id_hint
from ..base.wording import listing, quote
from ..project.compilation import Compilation, Compiled, Reference
from ..schema.kinds import DeclaredReference, Target
from ..schema.shape import Link
from .rules.unknown_reference import CODE

# What games write for "no reference". Each counts only where no entry goes by it.
NO_REFERENCE = frozenset(["", "0", "-1", "none", "null"])


def reference_text(value: Any) -> str | None:
    """None for a value that can name nothing. Exported tables often write 7 as 7.0."""
    if type(value) is float and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else str(value) if type(value) is int else None


def without_namespace(text: str) -> str:
    return text.rpartition(":")[2]


def link_declared_references(game: Compilation) -> list[Finding]:
    """Add the references that resolve to the game's entries."""
    findings: list[Finding] = []
    indexes: dict[tuple[Target, ...], _Index] = {}
    linked: dict[Compiled, Compiled] = {}
    for declared in dict.fromkeys(each for kind in game.entries for each in game.project.kind(kind).refs):
        indexes.setdefault(declared.targets, _Index(game, declared.targets))
        findings += _unknown_targets(game, declared)
    for kind, entries in game.entries.items():
        refs = game.project.kind(kind).refs
        finder = PathFinder([each.path for each in refs])
        for entry in entries.values() if refs else ():
            taken = {each.path for each in entry.references}
            found = [
                reference
                for each in finder.find(entry.value)
                if each.path not in taken
                and (reference := indexes[refs[each.which].targets].resolve(each, entry, refs[each.which], findings))
            ]
            if found:
                by_id = [each for each in found if not each.link.by_field]
                written = (*entry.written_references, *by_id)
                linked[entry] = replace(entry, references=(*entry.references, *found), written_references=written)
    for entry, new in linked.items():
        game.entries[entry.kind][entry.id] = new
        if entry in game.overridden:
            game.overridden[new] = game.overridden.pop(entry)
    game.written = [linked.get(entry, entry) for entry in game.written] if linked else game.written
    return findings


def _unknown_targets(game: Compilation, declared: DeclaredReference) -> Iterator[Finding]:
    """One file may be checked alone, and then the other kinds are meant to be absent."""
    for kind, field in declared.targets if game.project.folders[0].is_dir() else ():
        entries = game.entries.get(kind, {}).values()
        if kind != ANY_MEMBER and kind not in game.entries:
            message = f"This game has no kind called {quote(kind)}, so references to it are not checked."
            hint = Speller(game.entries).hint(kind, 'Write a kind, as in "item", or a kind and a field: "item.Name".')
        elif entries and not any(field_at(entry.value, field) for entry in entries):
            message = f"No {noun(kind)} has a field {quote(field)}, so references to it are not checked."
            hint = Speller({key for entry in entries for key in entry.value}).hint(field, "Correct the field's name.")
        else:
            continue
        yield fault(CODE, at_value(declared.spot), message, hint, severity="warning")


class _Index:
    """The entries that a reference can name, by the text that names each."""

    def __init__(self, game: Compilation, targets: tuple[Target, ...]) -> None:
        self._game = game
        self._targets = [
            Target(kind, field) for named, field in targets for kind in game.entries if named in (kind, ANY_MEMBER)
        ]

    @cached_property
    def _entries(self) -> dict[str, tuple[Compiled, Link, str]]:
        found: dict[str, tuple[Compiled, Link, str]] = {}
        for kind, field in self._targets:
            link = Link((kind,), False, False, is_declared=True, by_field="" if field == "id" else field)
            for entry in self._game.entries[kind].values():
                if (value := field_at(entry.value, field)) and (text := reference_text(value[0])):
                    found.setdefault(text, (entry, link, field))
        return found

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._entries)

    def resolve(
        self, found: Found, holder: Compiled, declared: DeclaredReference, findings: list[Finding]
    ) -> Reference | None:
        text = reference_text(found.value)
        if text is None or not self._entries or (found.path == ("id",) and declared.path != "id"):
            return None
        if match := self._entries.get(text) or self._entries.get(without_namespace(text)):
            entry, link, field = match
            is_own_name = entry is holder and found.path == split_path(field)
            return None if is_own_name else Reference(found.path, entry.id, link, found.spot, found.is_key)
        if not declared.is_optional and text.lower() not in NO_REFERENCE and not self._game.may_exist(text):
            place = (at_key if found.is_key else at_value)(found.spot)
            findings.append(fault(CODE, place, *self._explain(text, declared), path=found.path))
        return None

    def _explain(self, text: str, declared: DeclaredReference) -> tuple[str, str]:
        nouns = ["entry" if kind == ANY_MEMBER else noun(kind) for kind, _ in declared.targets]
        fields = dict.fromkeys(field for _, field in declared.targets)
        message = f"No {listing(dict.fromkeys(nouns))} has the {listing(fields)} {quote(text)}."
        renamed = self._game.cached(Compilation.former_ids)
        for kind in (kind for kind, field in self._targets if field == "id"):
            if text in self._game.prototypes[kind]:
                return message, "That is the id of an abstract entry, which can only be a parent."
            if text in renamed.get(kind, ()):
                return message, former_id_hint(renamed[kind][text])
        otherwise = f"Correct it, or add that {nouns[0]}."
        return message, otherwise if text.isdecimal() else self._speller.hint(text, otherwise)
