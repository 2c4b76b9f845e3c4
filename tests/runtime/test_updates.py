"""A character's save plays on after the content has been updated, and a damaged one raises only SaveError."""

import json
from random import Random

import pytest

from lootsmith.runtime import Content, creatures, inventory, items, progression, saves, shops, skills


def gain(attribute):
    modifiers = [{"propertyKey": f"attributes/{attribute}", "operation": "inc", "value": 1}]
    return [{"level": 1, "requiredExperience": 0}, {"level": 2, "requiredExperience": 9, "modifiers": modifiers}]


def content_of(currency=None, **changes):
    kinds = {
        "items": {"sword": {"type": "weapon", "attributes": {"atk": 1, "weight": 2}}, "buckler": {"type": "shield"}},
        "classPaths": {"guard": {"levels": gain("atk")}},
        "characters": {"hero": {"name": "Hero", "classes": [{"id": "guard"}], "attributes": {"atk": 1}, "money": 7.5}},
    }
    kinds["characters"]["hero"]["equipment"] = ["sword", "buckler"]
    merged = {kind: kinds.get(kind, {}) | changes.get(kind, {}) for kind in {*kinds, *changes}}
    entries = {
        kind: {key: {"id": key} | each for key, each in row.items() if each is not None} for kind, row in merged.items()
    }
    return Content(entries, {"currency": currency})


@pytest.fixture(params=[None, "player-1"])
def reload(request, events):
    """Saves a hero, with its entry's id or with one of the game's, and loads it into updated content."""

    def load(updated, prepare=lambda hero: None):
        content = content_of()
        hero = creatures.create(content["characters"]["hero"], content, id=request.param)
        prepare(hero)
        path = progression.create(content["classPaths"]["guard"], hero, events=events)
        loaded = saves.load(saves.dump(hero, content, path=path), updated, events=events)
        again = saves.load(saves.dump(loaded.character, updated, path=loaded.path), updated, events=events)
        assert (again.character, again.changes) == (loaded.character, [])
        return loaded

    return load


def test_what_the_game_took_away_does_not_come_back(reload):
    loaded = reload(content_of(), lambda hero: hero["equipped"].pop("leftHand"))
    assert (list(loaded.character["equipped"]), loaded.changes) == (["rightHand"], [])


@pytest.mark.parametrize(("given", "luck"), [({}, 1), ({"luck": 4}, 5)])
def test_a_new_attribute(reload, given, luck):
    entry = {"name": "Hero", "attributes": given}
    loaded = reload(content_of(classPaths={"guard": {"levels": gain("luck")}}, characters={"hero": entry}))
    assert loaded.path.level_up() and loaded.character["attributes"] == {"atk": 1, "luck": luck}
    assert loaded.changes == [f"It gained the attribute luck, at {luck - 1}."]


def test_a_new_slot_and_a_new_currency(reload):
    updated = content_of("coin", items={"coin": {}, "cap": {"type": "helmet", "cost": 7}})
    loaded = reload(updated)
    assert loaded.changes == ["It gained the slot head.", "Its money became 7 of coin."]
    shops.create({"stock": ["cap"]}, updated).buy(loaded.character, "cap")
    assert inventory.equip_from_inventory(loaded.character, 0)["equipped"]["head"]["id"] == "cap"


def test_a_weapon_that_has_become_two_handed(reload):
    loaded = reload(content_of(items={"sword": {"type": "weapon", "isTwoHanded": True}}))
    assert loaded.changes == ["buckler was unequipped, as sword needs both hands."]
    assert (loaded.character["equipped"]["leftHand"], inventory.count(loaded.character, "buckler")) == (None, 1)


def test_a_renamed_class_and_a_renamed_quest(reload):
    paths = {"guard": None, "warden": {"formerIds": ["guard"], "levels": gain("atk")}}
    updated = content_of(classPaths=paths, quests={"pests": {"formerIds": ["rats"]}})
    loaded = reload(updated)
    assert (loaded.character["class"], loaded.character["classes"]) == ("warden", [{"id": "warden"}])
    assert loaded.changes == ["classPaths/guard is now called warden."]
    assert [updated.current_id("quests", key) for key in ("rats", "pests", "wolves")] == ["pests", "pests", None]


def test_an_item_keeps_only_its_own_change(reload):
    def sharpen(hero):
        hero["equipped"]["rightHand"] |= {"attributes": {"atk": 5, "weight": 2}}

    loaded = reload(content_of(items={"sword": {"type": "weapon", "attributes": {"atk": 2, "weight": 9}}}), sharpen)
    assert loaded.character["equipped"]["rightHand"]["attributes"] == {"atk": 5, "weight": 9}


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(inner)


def test_damage_anywhere_in_a_save_is_a_save_error_or_harmless(clock, events):
    rage = {"propertyKey": "attributes/atk", "operation": "mul", "value": 2, "maxProperty": "money"}
    content = content_of(skills={"rage": {"type": "effect", "duration": 1, "targetEffects": [rage]}})
    hero = creatures.create(content["characters"]["hero"], content)
    inventory.add(hero, items.create(content, "sword", 2))
    path = progression.create(content["classPaths"]["guard"], hero, 1, events=events)
    path.level_up()
    skill = skills.create(content["skills"]["rage"], hero, clock=clock, events=events)
    skill.use(hero)
    text, rng, refused = saves.dump(hero, content, path=path, skills=[skill]), Random(1), 0
    for _ in range(1500):
        save = json.loads(text)
        holder, key = rng.choice(list(places(save)))
        holder[key] = rng.choice([None, "x", -1, 0, 1.5, [], {}, [1], True])
        if rng.random() < 0.2:
            del holder[key]
        try:
            loaded = saves.load(json.dumps(save), content, clock=clock, events=events)
        except saves.SaveError:
            refused += 1
            continue
        clock.advance(2)
        assert loaded.path is None or loaded.path.level_down() in (True, False)
    assert refused > 700
