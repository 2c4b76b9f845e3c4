"""Makes the copy of a game that a public site is drawn from, in which nothing names a hidden entry.

Pages are given only this copy, so none can leak a secret, whatever it shows. A hidden entry stays in it under an alias,
with its numbers, so that a visible monster in hidden armour still has its true stats.
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from ...base.model import Map, Name, Seq, members, new_seq, rebuilt
from ...checks.annotated import find_annotated
from ...project.compilation import Compilation, Compiled, Reference
from ...project.settings import Project
from ...runtime._data.entries import DEFAULT_HANDS
from ...runtime._items import slots
from .aliases import SECRET
from .hiding import may_be_hidden
from .masking import Masker

# What a hidden entry says about itself in words, which no rule reads.
_DESCRIPTIVE = frozenset(
    [
        "description",
        "icon",
        "tags",
        "formerIds",
        "unidentifiedName",
        "unidentifiedDescription",
        "label",
        "labelsByLevel",
    ]
)


def redacted(game: Compilation) -> Compilation:
    """The game itself, unless its site is public and something in it is hidden or for designers."""
    game, hidden = _played_and_hidden(game)
    if not hidden:
        return game
    masker = Masker(game, hidden)
    copies = {entry: _entry(game.project, masker, entry, entry in hidden) for entry in game.finished()}
    by_id = {kind: {copies[each].id: copies[each] for each in row.values()} for kind, row in game.entries.items()}
    return replace(
        game,
        project=_project(game.project, masker),
        entries={kind: dict(sorted(row.items())) for kind, row in by_id.items()},
        prototypes={kind: {} for kind in game.prototypes},
        parents={kind: set() for kind in game.parents},
        written=list(copies.values()),
        overridden={},
        workings={},
        waiting={},
        as_built={},
        _results={},
    )


def hidden_entries(game: Compilation) -> set[Compiled]:
    """Those that `redacted` would mask."""
    return _played_and_hidden(game)[1]


def public_files(game: Compilation, names: Collection[str]) -> list[str]:
    """Those whose paths give no hidden entry away."""
    game, hidden = _played_and_hidden(game)
    if not (hidden and names):
        return list(names)
    masker = Masker(game, hidden)
    visible = {entry.id for entry in game.finished() if entry not in hidden}
    return [name for name in names if PurePosixPath(name).stem in visible or not masker.is_secret_file(name)]


def _played_and_hidden(game: Compilation) -> tuple[Compilation, set[Compiled]]:
    if not game.project.site.public:
        return game, set()
    game, tests = _without_tests(game)
    abstract = [entry for entries in game.prototypes.values() for entry in entries.values()]
    return game, {*tests, *(each for each in (*game.finished(), *abstract) if may_be_hidden(game, each))}


def _without_tests(game: Compilation) -> tuple[Compilation, set[Compiled]]:
    """Leave out the entries that are for designers. Those that are marked hidden or referred to stay, to be masked."""
    played = game.played()
    if not any(game.entries[kind] for kind in game.entries.keys() - played.keys()):
        return game, set()
    named = {game.target(each) for row in played.values() for entry in row.values() for each in entry.references}
    kept = {
        kind: {key: entry for key, entry in row.items() if entry in named or entry.value.get("hidden")}
        for kind, row in game.entries.items()
        if kind not in played
    }
    tests = {entry for row in kept.values() for entry in row.values()}
    return replace(game, entries=game.entries | kept, _results={}), tests


def _entry(project: Project, masker: Masker, entry: Compiled, is_hidden: bool) -> Compiled:
    fields = entry.value
    if is_hidden:
        fields = _anonymous(project, entry, masker.aliases.of(entry.id))
    elif entry.parents:
        fields = _without_inherited_secrets(masker, fields)
    value = masker.entry(entry.kind, fields)
    if value is entry.value:
        return replace(entry, parents=(), written_references=entry.references)
    annotated = find_annotated(value, project.kind(entry.kind).shape)
    declared = (each for each in entry.references if each.link.is_declared and not is_hidden)
    references = (*annotated.references, *(each for each in declared if _is_left(value, each)))
    return replace(
        entry,
        id=masker.aliases.of(entry.id) if is_hidden else entry.id,
        parents=(),
        value=value,
        references=references,
        written_references=references,
        requirements=tuple(annotated.requirements),
    )


def _without_inherited_secrets(masker: Masker, fields: Map) -> Map:
    """Less the words that describe a hidden ancestor. Its icon stays, under another name."""
    rows = []
    for key, value, spot in members(fields):
        if key == "icon" or not (key == "name" or key in _DESCRIPTIVE):
            rows.append((key, value, spot))
        elif isinstance(value, Map | Seq):  # A child may have added to it.
            own = [row for row in members(value) if not masker.is_from_hidden(row[2])]
            rows += [(key, rebuilt(value, own), spot)] if own or not value else []
        elif not masker.is_from_hidden(spot):
            rows.append((key, value, spot))
    kept: Map = fields if rows == members(fields) else rebuilt(fields, rows)
    return kept


def _is_left(value: Any, reference: Reference) -> bool:
    """Whether masking has left a reference as it was."""
    for step in reference.path:
        if isinstance(value, Map) and step not in value:
            return False
        value = value[step]
    return reference.is_key or value == reference.target


def _anonymous(project: Project, entry: Compiled, alias: str) -> Map:
    """A hidden entry's fields, less those that say what it is. A treasure's contents are the secret, so they go."""
    kept = [row for row in members(entry.value) if row[0] not in _DESCRIPTIVE and entry.kind != "treasures"]
    fields: Map = rebuilt(entry.value, kept)
    for key, value in (("id", alias), ("name", SECRET), ("hidden", True)):
        fields.put(key, value, entry.spot)
    if entry.kind == "itemTypes" and not fields.get("slots"):  # The runtime knows the slots of some types by their ids.
        usual = new_seq()
        for name in slots.named({"type": entry.id, "handSlots": project.hands or DEFAULT_HANDS}):
            usual.put(name, entry.spot)
        fields.put("slots", usual, entry.spot)
    return fields


def _project(project: Project, masker: Masker) -> Project:
    currency = project.currency
    return replace(
        project,
        currency=currency and Name(masker.reference(("items",), currency.text), currency.spot),
        start=[each._replace(id=masker.reference((each.kind,), each.id)) for each in project.start],
        variables={masker.variable(name): masker.path(path) for name, path in project.variables.items()},
        variable_spots={masker.variable(name): spot for name, spot in project.variable_spots.items()},
        constants={masker.variable(name): number for name, number in project.constants.items()},
        hands=list(map(masker.slot, project.hands)),
        game=project.game and _game_table(project.game, masker),
        waivers=[each._replace(id=masker.reference((each.kind,), each.id)) for each in project.waivers],
    )


def _game_table(table: Map, masker: Masker) -> Map:
    def masked(key: str, value: object) -> object:
        if isinstance(value, str):
            return masker.reference(("attributes",), value) if key == "health" else masker.formula(value)
        return _game_table(value, masker) if isinstance(value, Map) else value

    made: Map = rebuilt(table, [(key, masked(key, value), spot) for key, value, spot in members(table)])
    return made
