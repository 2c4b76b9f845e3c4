"""The runtime on whole games: the sample, and Broken Staff."""

from random import Random

import pytest

from lootsmith.runtime import crafting, creatures, inventory, items, load, progression, saves, skills


def test_a_better_weapon_raises_a_skills_damage(sample, events):
    hero = creatures.create(sample["characters"]["guard"], sample)
    strike = skills.create(sample["skills"]["strike"], hero, events=events)
    before = strike.execute(creatures.create(sample["monsters"]["fentroll"], sample)).amount
    inventory.equip_from_inventory(hero, inventory.add(hero, items.create(sample, "starmetal-sabre")), "rightHand")
    assert strike.execute(creatures.create(sample["monsters"]["fentroll"], sample)).amount > before


def test_a_fireball_grows_with_level(sample, events, clock, scripted):
    entry, hero = sample["skills"]["fireball"], creatures.create(sample["characters"]["lamplighter"], sample)
    assert entry["hitDamage"] == "3d6[fire] + 2*LVL"
    path, dealt = progression.create(sample["classPaths"]["mage"], hero, events=events), []
    fireball = skills.create(entry, hero, rng=scripted(*[3] * 9), clock=clock, events=events)
    events.on(hero, "after_execute", lambda skill, target, result: dealt.append(result.roll.by_type))
    for _ in range(3):
        assert fireball.use(creatures.create(sample["monsters"]["fentroll"], sample))
        clock.advance(60)
        path.level_up()
    assert dealt == [{"fire": 9, "untyped": bonus} for bonus in (2, 4, 6)]


def test_loaded_skills_know_the_projects_variables(sample, events, scripted):
    hero = creatures.create(sample["characters"]["guard"], sample)
    cleave = skills.create(sample["skills"]["cleave"], hero, rng=scripted(1, 1, 99), events=events)
    roll = cleave.execute(creatures.create(sample["monsters"]["fentroll"], sample)).roll
    assert roll.modifier == hero["attributes"]["strength"] // 2


@pytest.fixture(scope="module")
def staff(brokenstaff_build):
    return load(brokenstaff_build, allow_errors=True)


def test_broken_staffs_characters_wear_their_equipment(staff):
    assert len(staff["characters"]) == 18
    for entry in staff["characters"].values():
        hero = creatures.create(entry, staff)
        worn = [item["id"] for item in hero["equipped"].values() if item]
        assert sorted(worn) == sorted(stack["id"] for stack in entry["equipment"])
        assert saves.load(saves.dump(hero, staff), staff).character == hero
    assert all(creatures.create(entry, staff)["id"] == key for key, entry in staff["monsters"].items())


def qualified(content, item):
    """A character with the least that the item asks for, holding it."""
    needs, recipe = item.get("requirements", {}), item.get("crafting", {})
    entry = {
        "level": needs.get("level", {}).get("min", 1),
        "feats": needs.get("feats", {}).get("has", []),
        "spells": recipe.get("spellsRequired", []),
        "equipment": [{"id": "dagger", "slot": "lefthand"}],
        **{name: needs[name][0] for name in ("class", "race") if needs.get(name)},
        **{name: {key: need["min"] for key, need in needs.get(name, {}).items()} for name in ("attributes", "skills")},
    }
    hero = creatures.create(entry, content)
    hero["inventory"].append(items.create(content, item["id"]))
    return hero


def test_every_broken_staff_item_plays(staff):
    rng, played = Random(1), dict.fromkeys(["equip", "attack", "use", "craft"], 0)
    for item in staff["items"].values():
        if item.get("isEquipable"):
            hero = inventory.equip_from_inventory(qualified(staff, item), 0)
            assert item["id"] in [worn["id"] for worn in hero["equipped"].values() if worn]
            played["equip"] += 1
        if item.get("type") == "weapon":
            assert any(items.attack(item, qualified(staff, item), rng=rng) for _ in range(20)), item["id"]
            played["attack"] += 1
        if item.get("isUsable", "onUse" in item):
            in_combat = item.get("onUse", {}).get("useWhen") == "combat"
            items.use(qualified(staff, item), 0, enemies=[{}], in_combat=in_combat, rng=rng)
            played["use"] += 1
        recipe = item.get("crafting", {})
        parts = recipe.get("itemsRequired", ())
        if recipe and recipe.get("isCraftable", True) and all(part["id"] in staff["items"] for part in parts):
            hero = qualified(staff, item)
            hero["skills"].update(recipe.get("skills", {}))
            hero["inventory"] = [items.create(staff, part["id"], part.get("quantity", 1)) for part in parts]
            assert crafting.craft(hero, staff, item["id"])["id"] == item["id"]
            played["craft"] += 1
    assert min(played.values()) > 150, played


def test_every_creature_of_the_sample_can_use_and_suffer_every_skill_and_follow_every_path(sample, clock, events):
    entries = [*sample["characters"].values(), *sample["monsters"].values()]
    active = [skill for skill in sample["skills"].values() if skill.get("type") in ("attack", "effect", "base")]
    assert len(active) == 6
    for entry in entries:
        for skill in active:
            user, target = creatures.create(entry, sample), creatures.create(entry, sample)
            assert skills.create(skill, user, clock=clock, events=events).execute(target)
            clock.advance(60)
        for each in sample["classPaths"].values():
            path = progression.create(each, creatures.create(entry, sample), events=events)
            path.add_experience(10_000)
            assert path.level == each["levels"][-1]["level"]
