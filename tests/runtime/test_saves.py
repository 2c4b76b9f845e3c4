"""Saves come back whole, follow renames, keep what is gone, and never create or lose an item."""

import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from lootsmith.runtime import (
    LootsmithError,
    crafting,
    creatures,
    effects,
    inventory,
    items,
    progression,
    saves,
    shops,
    skills,
)
from lootsmith.runtime.clocks import ManualClock
from lootsmith.runtime.events import Events

HP = {"propertyKey": "attributes/hp", "operation": "inc"}
CONTENT = {
    "items": {
        "sword": {"id": "sword", "name": "Sword", "type": "weapon", "cost": 5},
        "wand": {"id": "wand", "name": "Wand", "onUse": {"uses": 3, "effects": [{"id": "glow", "duration": 8}]}},
    },
    "skills": {
        "rage": {
            "id": "rage",
            "type": "effect",
            "skillDelay": 6000,
            "duration": 5,
            "targetEffects": [{**HP, "value": 7}],
        }
    },
    "classPaths": {
        "monk": {
            "id": "monk",
            "levels": [
                {"level": 1, "requiredExperience": 0},
                {"level": 2, "requiredExperience": 9, "modifiers": [{**HP, "value": "1d100"}]},
            ],
        }
    },
}
# As version 1 wrote it. This text never changes: it is the promise that old saves open.
VERSION_1 = """{"saveVersion": 1, "character": {"id": "ann", "level": 2, "attributes": {"hp": 57}},
"equipped": {"rightHand": {"id": "sword", "state": {"quantity": 1, "identified": true}}, "leftHand": null},
"inventory": [{"id": "wand", "state": {"usesLeft": 2, "quantity": 1, "identified": true}}],
"classPath": {"id": "monk", "state": {"level": 2, "experience": 10, "changes": [{"level": 2, "made": [{"modifier":
{"propertyKey": "attributes/hp", "operation": "inc", "value": "1d100"}, "value": 40, "before": 10, "after": 50}]}]}},
"skills": [{"id": "rage", "state": {"uses": 1, "cooldown": 4.0}}],
"buffs": [{"skill": "rage", "changes": [{"modifier": {"propertyKey": "attributes/hp", "operation": "inc", "value": 7},
"value": 7, "before": 50, "after": 57}], "remaining": 3.0}],
"effects": [{"effect": {"id": "glow", "duration": 8}, "amount": null, "weapon": null, "saved": false,
"remaining": 6.0}], "missing": []}"""


def dump(loaded, content):
    return saves.dump(loaded.character, content, path=loaded.path, skills=loaded.skills)


def test_play_is_written_as_version_1(clock, events, scripted):
    carried = {
        "equipped": {"rightHand": CONTENT["items"]["sword"], "leftHand": None},
        "inventory": [CONTENT["items"]["wand"]],
    }
    hero = {"id": "ann", "level": 1, "attributes": {"hp": 10}, **carried}
    path = progression.create(CONTENT["classPaths"]["monk"], hero, rng=scripted(40), events=events)
    rage = skills.create(CONTENT["skills"]["rage"], hero, clock=clock, events=events)
    rules = effects.Rules(clock=clock, events=events)
    rules.register("glow", id, id)
    path.add_experience(10)
    rage.use(hero)
    items.use(hero, 0, rules=rules)
    clock.advance(2)
    assert json.loads(saves.dump(hero, CONTENT, path=path, skills=[rage])) == json.loads(VERSION_1)


def test_version_1_resumes_with_nothing_applied_twice(clock, events):
    rules, ended = effects.Rules(clock=clock, events=events), []
    rules.register("glow", pytest.fail, ended.append)
    loaded = saves.load(VERSION_1, CONTENT, rules=rules)
    assert json.loads(dump(loaded, CONTENT)) == json.loads(VERSION_1)
    stats, rage = loaded.character["attributes"], loaded.skills["rage"]
    assert (stats["hp"], loaded.path.experience, rage.uses) == (57, 10, 1)
    clock.advance(3)
    assert (stats["hp"], rage.validate().refused, ended) == (50, "cooldown", [])
    clock.advance(3)
    loaded.path.level_down()
    assert (stats["hp"], len(ended), events.timer_count) == (10, 1, 0)


def test_renamed_entries_load_under_their_new_ids(clock, events):
    renamed = {
        kind: {f"{key}2": {**entry, "id": f"{key}2", "formerIds": [key]} for key, entry in row.items()}
        for kind, row in CONTENT.items()
    }
    loaded = saves.load(VERSION_1, renamed, clock=clock, events=events)
    assert loaded.character["equipped"]["rightHand"]["id"] == "sword2"
    assert (loaded.path.id, list(loaded.skills), loaded.missing) == ("monk2", ["rage2"], [])


def test_what_is_gone_is_reported_kept_and_comes_back(clock):
    without = saves.load(VERSION_1, {}, clock=clock, events=Events())
    assert without.missing == [("items", "sword"), ("items", "wand"), ("classPaths", "monk"), ("skills", "rage")]
    back = saves.load(dump(without, {}), CONTENT, clock=clock, events=Events())
    assert [(item["id"], item.get("usesLeft")) for item in back.character["inventory"]] == [
        ("sword", None),
        ("wand", 2),
    ]
    assert (back.path.level, back.skills["rage"].uses, back.missing) == (2, 1, [])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"saveVersion": 1', '"saveVersion": 2', "newer"),
        ('"missing": []}', "", "not JSON"),
        ('"usesLeft": 2, "quantity": 1', '"quantity": -1', "inventory.0.state.quantity"),
        ('"remaining": 3.0', '"left": 3', "buffs.0 has no remaining"),
    ],
)
def test_a_bad_save_is_refused_before_anything_starts(old, new, words, clock, events):
    with pytest.raises(saves.SaveError, match=words):
        saves.load(VERSION_1.replace(old, new), CONTENT, clock=clock, events=events)
    assert clock.pending == 0


def test_objects_save_and_what_json_cannot_hold_is_named():
    class Hero:
        def __init__(self):
            self.name, self.get_position = "Ann", lambda: (0, 0)

    assert saves.load(saves.dump(Hero(), {}), {}).character["name"] == "Ann"
    with pytest.raises(saves.SaveError, match="set"):
        saves.dump({"feats": {"a"}}, {})


def census(hero):
    held = Counter()
    for item in filter(None, [*hero["inventory"], *hero["equipped"].values()]):
        assert item["quantity"] >= 1
        held[item["id"]] += item["quantity"]
    return held


def act(action, hero, content, shop, rng):
    """Do one thing at random, and say what it should gain and lose by the rules."""
    index, quantity = rng.randrange(len(hero["inventory"]) + 1), rng.randint(0, 3)
    item = dict(hero["inventory"][index]) if index < len(hero["inventory"]) else None
    if action == "equip":
        inventory.equip_from_inventory(hero, index, rng.choice([None, None, "leftHand"]))
    elif action == "unequip":
        inventory.unequip(hero, rng.choice(list(hero["equipped"])))
    elif action == "use":
        items.use(hero, index, enemies=[{}], in_combat=rng.random() < 0.5, rng=rng)
        return {}, {item["id"]: int(item.get("usesLeft", item["onUse"].get("uses")) == 1)}
    elif action == "craft":
        entry = rng.choice([entry for entry in content["items"].values() if "crafting" in entry])
        crafting.craft(hero, content, entry["id"])
        spent = {
            part["id"]: part.get("quantity", 1) for part in entry["crafting"]["itemsRequired"] if part.get("usedUp")
        }
        return {entry["id"]: entry["crafting"].get("quantityCreated", 1)}, spent
    elif action == "buy":
        item_id = rng.choice(list(shop.stock))
        return {item_id: quantity}, {content.currency: shop.buy(hero, item_id, quantity)}
    elif action == "sell":
        paid = shop.sell(hero, index, quantity)
        return {content.currency: paid}, {item["id"]: quantity}
    else:
        loaded = saves.load(saves.dump(hero, content), content, clock=ManualClock()).character
        assert loaded == hero
        hero.update(loaded)
    return {}, {}


def test_no_sequence_creates_or_loses_an_item(sample):
    actions, succeeded = ["equip", "unequip", "use", "craft", "buy", "sell", "save"], set()
    for seed in range(8):
        rng = Random(seed)
        hero = creatures.create({**sample["characters"]["guard"], "money": 3000}, sample)
        hero["skills"].update(smithing=50, alchemy=50)
        for _ in range(150):
            before, action = deepcopy(hero), rng.choice(actions)
            shop = shops.create(rng.choice(list(sample["shops"].values())), sample)
            try:
                gained, lost = act(action, hero, sample, shop, rng)
            except LootsmithError:
                assert hero == before
                continue
            succeeded.add(action)
            assert census(hero) + Counter(lost) == census(before) + Counter(gained)
    assert succeeded == set(actions)


def test_an_objects_settable_properties_are_saved_and_keys_are_never_changed():
    class Hero:
        _hp = 7
        hp = property(lambda self: self._hp, lambda self, hp: None)
        is_alive = property(lambda self: True)

    assert saves.load(saves.dump(Hero(), {}), {}).character == {"hp": 7, "equipped": {}, "inventory": [], "missing": []}
    with pytest.raises(saves.SaveError, match="key 1"):
        saves.dump({"quests": [{1: "done"}]}, {})


def test_a_buff_from_someone_else_is_saved_and_still_ends(clock, events):
    hero = {"attributes": {"hp": 10}}
    skills.create(CONTENT["skills"]["rage"], {"id": "priest"}, clock=clock, events=events).use(hero)
    loaded = saves.load(saves.dump(hero, CONTENT), CONTENT, clock=clock, events=Events())
    assert loaded.character["attributes"] == {"hp": 17}
    clock.advance(5)
    assert loaded.character["attributes"] == {"hp": 10}


def test_buffs_levels_and_effects_are_taken_back_under_their_new_names(clock, events):
    renamed = CONTENT | {"attributes": {"health": {"formerIds": ["hp"]}}, "effects": {"shine": {"formerIds": ["glow"]}}}
    rules, ended = effects.Rules(clock=clock, events=events), []
    rules.register("shine", print, ended.append)
    loaded = saves.load(VERSION_1, renamed, rules=rules)
    clock.advance(6)
    assert loaded.path.level_down()
    assert (loaded.character["attributes"], [outcome.id for outcome in ended]) == ({"health": 10}, ["shine"])
