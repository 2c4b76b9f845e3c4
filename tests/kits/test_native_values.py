"""The kits take and give what is ordinary in their own languages, which cases in JSON cannot carry."""

import pytest

import lootsmith
from kit_programs import output
from lootsmith.runtime import Game, load
from support import write

CONTENT = {
    "lootsmith.toml": '[game]\nhealth = "hp"',
    "attributes.yaml": "hp: {default: 30}\nstrength: {}",
    "effects.yaml": "might: {type: bonus, attribute: strength}\npoison: {type: damage, every: 1s}",
    "items.yaml": "fang: {name: Fang, slot: rightHand, onAttack: [{id: poison, dice: 1d6, duration: 3s}]}",
    "characters.yaml": "hero: {attributes: {strength: 14}, equipment: [fang]}",
}
IN_BOTH = {
    "row": "21",
    "left out": "14",
    "copy": "1,2",
    "nothing": "Cannot read 'items.json': It is missing or empty.",
    "empty": "Cannot read 'items.json': It is missing or empty.",
    "page": "Cannot read 'items.json': A web page came in its place. Check the address.",
}


@pytest.fixture
def data(tmp_path):
    lootsmith.build(write(tmp_path / "content", CONTENT), tmp_path / "build", docs=False)
    return tmp_path / "build/data"


def after_a_tick(data):
    game = Game(load(data), seed=1)
    hero, victim = game.spawn("hero"), game.spawn("hero")
    hero.attack(victim)
    game.advance(1)
    assert victim.stat("hp") < 30
    return {"tick": f"{victim.stat('hp')} 3 0"}


def printed(*command):
    return dict(line.split(": ", 1) for line in output(*command).splitlines())


def test_typescript(compiled, data):
    folder, (node, _) = compiled("node")
    assert printed(folder, node, "native.js", data) == IN_BOTH | after_a_tick(data) | {
        "equipment": "fang",
        "met": "true",
        "result": "true",
        "no effect": "1",
        "bytes": "Cannot read 'items.json': The reader must give the file's text, as a string.",
        "promise": "Cannot read 'items.json': The reader gave a promise. Use load, not loadSync.",
    }


@pytest.mark.parametrize("platform", ["dotnet", "mono"])
def test_csharp(platform, compiled, data):
    folder, command = compiled(platform)
    assert printed(folder, *command, "native", data) == IN_BOTH | after_a_tick(data) | {
        "field": "7",
        "nested": "18",
        "unmet": "level 7, needs at least 8",
        "enum": "True",
        "format": "7.0 7,000 3.50 3.5",
        "written": f'[{{"Text":"2d1","Faces":[1,1],"Kept":[true,true],"Total":2}}][3.5,{7 * (2**63 - 1)}]',
        "read": '7 3.5{"a":[1]}',
        "keys": "dice duration id",
        "result": "True",
    }
