"""Finds every text that players read, and the entry that each one is inherited from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..base.model import Map, Seq, Source, Spot, Steps, members
from ..project.compilation import Compilation, Compiled, owner_id
from ..schema.shape import Shape

_IN_EVERY_KIND = ("name", "description")


@dataclass(eq=False)
class Text:
    """One text in one entry, or in the pattern of a family."""

    kind: str
    id: str
    path: Steps
    source: str
    spot: Spot
    description: str  # Its field's, from the schema.
    former_ids: tuple[str, ...] = ()
    is_shown: bool = False  # Whether its entry is a finished one.
    parent: "Text | None" = None  # The same text, in the entry that this one has it from.

    @property
    def dotted(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def contexts(self) -> list[str]:
        """Its `msgctxt`, and then those that it had under former ids."""
        return [f"{self.kind}/{entry_id}/{self.dotted}" for entry_id in (self.id, *self.former_ids)]


def all_texts(game: Compilation) -> list[Text]:
    """Each text comes after its parent."""
    texts: list[Text] = []
    by_entry: dict[tuple[str, str], dict[tuple[Source, int], Text]] = {}
    played = game.played()
    for entry in game.written:
        if entry.kind not in played or game.find(entry.kind, entry.id) is not entry:
            continue
        own = by_entry[entry.kind, entry.id] = {}
        for text in _texts_of(entry, game):
            place = text.spot[0], text.spot[2]
            inherited = (by_entry.get((entry.kind, parent), {}).get(place) for parent in entry.parents)
            text.parent = next((each for each in inherited if each and each.source == text.source), None)
            own.setdefault(place, text)
            texts.append(text)
    return [*_of_families(texts, game), *texts]


def users_by_writer(game: Compilation) -> dict[Text, list[Text]]:
    """Each text as it is written, and so translated, with the texts of finished entries that come from it."""
    writers: dict[Text, Text] = {}
    users: dict[Text, list[Text]] = defaultdict(list)
    for text in game.cached(all_texts):
        writers[text] = writers[text.parent] if text.parent else text
        if text.is_shown:
            users[writers[text]].append(text)
    return dict(users)


def _texts_of(entry: Compiled, game: Compilation) -> Iterator[Text]:
    former = tuple(each for each in entry.value.get("formerIds", ()) if not game.find(entry.kind, each))
    for path, source, spot, description in _marked(entry.value, game.project.kind(entry.kind).shape, (), False, ""):
        yield Text(entry.kind, entry.id, path, source, spot, description, former, is_shown=not entry.abstract)


def _marked(value: Any, shape: Shape, path: Steps, is_text: bool, about: str) -> Iterator[tuple[Steps, str, Spot, str]]:
    """A mark on a list or a group covers all the texts in it, but for ids, choices and dice."""
    shape = shape.narrow(value) if shape.narrow else shape
    for step, inner, spot in members(value):
        child = shape.position(step) if isinstance(step, int) else shape.child(step)
        is_usual = is_text or (not path and step in _IN_EVERY_KIND)
        is_marked, description = is_usual if child.is_text is None else child.is_text, child.description or about
        if isinstance(inner, Map | Seq):
            yield from _marked(inner, child, (*path, step), is_marked, description)
        elif is_marked and isinstance(inner, str) and inner.strip() and not _is_for_rules(child):
            yield (*path, step), inner, spot, description


def _is_for_rules(shape: Shape) -> bool:
    return bool(shape.link or shape.is_dice or shape.only_options)


def _of_families(texts: list[Text], game: Compilation) -> Iterator[Text]:
    """Give a parent to each text that a family's members all share. One that it generates stays the member's own."""
    groups: dict[tuple[str, Source, int], list[Text]] = defaultdict(list)
    for text in texts:
        if text.parent is None and owner_id(text.spot) not in (text.id, ""):
            groups[text.kind, text.spot[0], text.spot[2]].append(text)
    for first, *others in groups.values():
        pattern = owner_id(first.spot)
        is_shared = others and all((each.source, each.path) == (first.source, first.path) for each in others)
        if game.find(first.kind, pattern):
            continue
        if not is_shared:  # It may have been, while the family had more members.
            for each in (first, *others):
                each.former_ids += (pattern,)
        else:
            shared = Text(first.kind, pattern, first.path, first.source, first.spot, first.description)
            for each in (first, *others):
                each.parent = shared
            yield shared
