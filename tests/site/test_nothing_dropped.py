"""Fills every field that the schemas allow, and a game's own ones. Changing any value must change the entry's page."""

import json
import re

import pytest

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from support import write

SETTINGS = "[site]\npublic = true\n[kinds.notes]\n"
GAME = '[game]\nhealth = "hp"\n'
NOT_SHOWN = ("id", "hidden")


class Either(tuple):
    """A value, and another that could take its place."""


OWN = {"own": Either(("red", "blue")), "owned": [{"deep": Either((3, 4))}]}


def ids(link):
    return [f"{link.kinds[0]}{letter}".lower() for letter in "ab"]


def filled(shape, turn, depth=0):
    """Each `turn` starts from another of the choices, such as a skill's type."""
    if shape.link and "string" in shape.types:
        return Either(ids(shape.link))
    if "object" in shape.types and (shape.fields or shape.rest or "string" not in shape.types):
        fields = (key for key in shape.fields if depth or key not in NOT_SHOWN)
        made = {key: filled(shape.fields[key], turn, depth + 1) for key in fields}
        if shape.rest:
            made[ids(shape.key_link)[0] if shape.key_link else "3"] = filled(shape.rest, turn, depth + 1)
        return made if shape.rest or shape.closed else made | OWN
    if "array" in shape.types and shape.members:
        return [filled(shape.members, turn, depth + 1)]
    if len(shape.options) > 1:
        return Either(shape.options[(turn + step) % len(shape.options)] for step in (0, 1))
    if shape.title == "path":
        return Either(("attributes/attributesa", "attributes/attributesb"))
    if shape.is_dice and (turn % 2 or not shape.types & {"integer", "number"}):
        return Either(("2*LVL", "3*LVL"))
    if shape.types & {"integer", "number"}:
        return Either((1, 0.5) if shape.maximum == 1 else (3, 4))
    return Either((turn != 2, turn == 2) if "boolean" in shape.types else ("red", "blue"))


def whole_entry(kind, shape, turn):
    entry = filled(shape, turn) if shape.types else OWN
    if kind == "treasures":  # A row names an item or a treasure, and not both.
        for key in ("entries", "always"):
            (row,) = entry[key]
            entry[key] = [{name: row[name] for name in row if name != other} for other in ("item", "treasure")]
    elif kind == "classPaths" and turn % 2:  # So that the filled level is one that is gained.
        entry["levels"].insert(0, {"level": Either((1, 2)), "requiredExperience": Either((0, 1))})
    elif kind == "items":
        del entry["isTwoHanded"]  # It is made from `handedness`.
    return entry


def places(value, path=()):
    if isinstance(value, Either):
        yield path
    else:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(inner, (*path, key))


def chosen(value, changed, path=()):
    if isinstance(value, Either):
        return value[path == changed]
    if isinstance(value, list):
        return [chosen(inner, changed, (*path, index)) for index, inner in enumerate(value)]
    return {key: chosen(inner, changed, (*path, key)) for key, inner in value.items()}


@pytest.mark.parametrize(("game_table", "turn"), [("", 0), (GAME, 1), (GAME, 2), ("", 3)], ids=range(4))
def test_every_value_changes_its_page(tmp_path, game_table, turn):
    write(tmp_path, {"lootsmith.toml": SETTINGS + game_table, "attributes.yaml": "hp: {}"})
    kinds = {
        name: each for name, each in compile_content([tmp_path]).project.kinds.items() if not each.is_for_designers
    }
    files, variants = {}, {}
    for kind, each in kinds.items():
        whole = whole_entry(kind, each.shape, turn)
        variants[kind] = {f"v{number}x": path for number, path in enumerate([None, *places(whole)])}
        entries = {key: chosen(whole, path) for key, path in variants[kind].items()}
        entries |= {f"{kind}{letter}".lower(): {"name": f"{kind} {letter}"} for letter in "ab"}
        files[f"{kind}.json"] = json.dumps(entries)
    game = compile_content([write(tmp_path, files)])
    site = Site(game)

    def value_and_page(kind, key):
        texts = json.dumps(game.entries[kind][key].value), site.file(f"{kind}/{key}.html").decode()
        return [re.sub(r"v\d+x", "", text) for text in texts]

    rejected, dropped = [], []
    for kind, paths in variants.items():
        first = value_and_page(kind, "v0x")
        for key, path in list(paths.items())[1:]:
            value, page = value_and_page(kind, key)
            if page == first[1]:
                (rejected if value == first[0] else dropped).append((kind, *path))
    assert dropped == []
    assert rejected == [] and sum(map(len, variants.values())) > 450
