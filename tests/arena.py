"""A tiny game for simulations, in which a blow deals 1 and hits as often as its attacker's `aim` says."""

import json

import yaml

from support import run, write

PROJECT = """
[game]
health = "hp"
{}

[game.attack]
roll = "1d100"
against = "101 - AIM"
unarmed = "1"

[variables]
AIM = "attributes/aim"
"""
KINDS = {
    "attributes": {"maxhp": {"default": 1}, "hp": {"max": "maxhp"}, "aim": {"default": 100}},
    "effects": {
        "cut": {"name": "Cut", "type": "damage"},
        "mend": {"name": "Mend", "type": "healing"},
        "poison": {"name": "Poison", "type": "damage", "every": "1s"},
        "stun": {"name": "Stun", "type": "condition", "blocks": ["attacks", "skills", "items"]},
        "raise": {"name": "Raise", "type": "healing", "revives": True},
    },
    "items": {"potion": {"name": "Potion", "onUse": {"uses": 1, "effects": [{"id": "mend", "value": 3}]}}},
    "characters": {"hero": {"name": "Hero"}},
    "monsters": {"rat": {"name": "Rat"}},
}


def arena(folder, game="", **kinds):
    """Write the game, with more entries of any kind."""
    merged = {kind: {**KINDS.get(kind, {}), **kinds.get(kind, {})} for kind in {*KINDS, *kinds}}
    files = {f"{kind}.yaml": yaml.safe_dump(entries, sort_keys=False) for kind, entries in merged.items()}
    return write(folder, {"lootsmith.toml": PROJECT.format(game), **files})


def duel(hero=None, rat=None, **more):
    """A scenario. `maxhp` and `aim` stand among the members' fields."""

    def member(entry_id, fields):
        attributes = {key: value for key, value in fields.items() if key in KINDS["attributes"]}
        return {"id": entry_id, "attributes": attributes, **{k: v for k, v in fields.items() if k not in attributes}}

    return {"party": [member("hero", hero or {})], "against": [member("rat", rat or {})], **more}


def simulate(content, *options, runs=20):
    result = run("simulate", content, "--format", "json", "--runs", runs, *options)
    assert result.stdout.startswith("{"), result.output
    return json.loads(result.stdout)


def played(folder, scenario, game="", runs=20, **kinds):
    """The figures of one scenario."""
    return simulate(arena(folder, game, scenarios={"duel": scenario}, **kinds), runs=runs)["duel"]
