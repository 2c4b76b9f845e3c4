"""A restored game plays on as the original does, and survives damage to the save and updates of the content."""

import json
from random import Random

import pytest

from game_content import KINDS, content_with, modifier
from lootsmith.runtime import Game, saves

RULES = {
    "game": {"seconds": "1d3/3"},
    "attack": {"roll": "1d20 + STR", "against": "14 + target.AC", "critical_on": 19, "unarmed": "1d2"},
}
CONTENT = content_with(**RULES)


def step(game, rng):
    """One random move. Gives what came of it."""
    actor, target = (rng.choice(list(game.creatures.values())) for _ in range(2))
    item, effect = rng.choice(list(KINDS["items"])), rng.choice(list(KINDS["effects"]))
    moves = [
        lambda: actor.attack(target),
        lambda: actor.attack(target),
        lambda: actor.give(item) and actor.use(item, target),
        lambda: actor.give(item) and actor.equip(item),
        lambda: actor.unequip(item),
        lambda: actor.use_skill(rng.choice(list(KINDS["skills"])), target),
        lambda: actor.use_skill("smite", target),
        lambda: actor.cast("lullaby", target),
        lambda: target.apply([{"id": effect, "dice": "1d6 + LVL", "duration": rng.choice([1, 2.5, 4])}], user=actor),
        lambda: target.apply([modifier("agi", "div", 3), {"id": effect, "value": 2}], source="aura"),
        lambda: target.remove("aura"),
        lambda: actor.learn("feats", "brawn"),
        lambda: actor.buy("stall", "potion"),
        lambda: game.loot(target, actor),
        lambda: actor.level_down(),
        lambda: game.spawn(rng.choice(["hero", "rat"])).id if len(game.creatures) < 4 else game.remove(target),
        *[lambda: game.advance(rng.choice([0.1, 1 / 3, 0.5, 1]))] * 4,
    ]
    return repr(rng.choice(moves)())


def played(seed, steps):
    game, rng = Game(CONTENT, seed=seed), Random(seed)
    game.spawn("hero", level=3)
    game.spawn("rat")
    for _ in range(steps):
        step(game, rng)
    return game


@pytest.mark.parametrize("seed", range(12))
def test_a_game_restored_at_any_moment_plays_on_as_the_original(seed):
    original, copy, one, other = played(seed, 0), played(seed, 0), Random(seed), Random(seed)
    for _ in range(150):
        copy = Game.restore(CONTENT, copy.save())
        assert step(copy, other) == step(original, one)
        assert (copy.save(), copy.changes) == (original.save(), [])


def places(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in members if path[-1:] != ("dice",) else ():
        yield value, key
        yield from places(inner, (*path, key))


def test_a_damaged_save_raises_a_save_error_or_plays_on():
    rng, texts, refused = Random(1), [played(seed, 120).save() for seed in range(4)], 0
    for _ in range(600):
        save = json.loads(rng.choice(texts))
        holder, key = rng.choice(list(places(save)))
        holder[key] = rng.choice([None, "x", -1, 0, 1.5, [], {}, [1], True])
        if rng.random() < 0.2:
            del holder[key]
        try:
            game = Game.restore(CONTENT, json.dumps(save))
        except saves.SaveError:
            refused += 1
            continue
        game.advance(5)
        game.save()
    assert refused > 200


def test_each_sort_of_save_names_the_other_sorts_loader():
    with pytest.raises(saves.SaveError, match=r"Game\.restore"):
        saves.load(played(1, 0).save(), CONTENT)
    with pytest.raises(saves.SaveError, match=r"saves\.load"):
        Game.restore(CONTENT, saves.dump({}, CONTENT))


def test_a_save_follows_an_update_and_says_what_it_changed():
    game = Game(content_with(items={"buckler": {"type": "shield"}}))
    hero = game.spawn("hero")
    for item in ("buckler", {"id": "helm", "attributes": {"ac": 4}}):
        hero.give(item)
        hero.equip(item)
    hero.apply([{"id": "rage", "value": 5, "duration": 2}, {"id": "poison", "value": 1, "duration": 2}])
    knight = KINDS["classPaths"]["knight"]
    levels = [knight["levels"][0], knight["levels"][1] | {"modifiers": [modifier("luck", "inc", 1)]}]
    update = content_with(
        manifest={"currency": "coin"},
        attributes={
            "luck": {"default": 3},
            "vim": {"max": "maxmana"},
            "str": None,
            "power": {"default": 10, "formerIds": ["str"]},
        },
        effects={"rage": {"type": "bonus", "attribute": "power"}, "poison": None},
        classPaths={"knight": None, "paladin": knight | {"formerIds": ["knight"], "levels": levels}},
        items={
            "coin": {},
            "buckler": {"type": "shield"},
            "boots": {"slot": "feet"},
            "sword": KINDS["items"]["sword"] | {"isTwoHanded": True},
            "helm": {"type": "helmet", "attributes": {"maxhp": 50, "ac": 1}},
        },
    )
    game = Game.restore(update, game.save())
    hero = game.creatures[hero.id]
    assert sorted(change.removeprefix("hero-1: ") for change in game.changes) == [
        "It gained the slot feet.",
        "It gained vim, at 10.",
        "Its money became 20 of coin.",
        "attributes/luck is new.",
        "attributes/str is now called power.",
        "attributes/vim is new.",
        "buckler was unequipped, as sword needs both hands.",
        "classPaths/knight is now called paladin.",
        "effects/poison is gone, and runs to its end.",
    ]
    hero.give("boots")
    assert hero.level_up() and hero.equip("boots") and hero.buy("stall", "arrow")
    assert [hero.stat(name) for name in ("luck", "power", "ac", "maxhp")] == [4, 15, 4, 150]
    game.advance(2)
    assert (hero.stat("power"), hero.stat("hp"), hero["class"]) == (10, 98, "paladin")
    assert Game.restore(update, game.save()).changes == []


def test_a_new_default_reaches_a_base_that_levels_have_changed():
    game = Game(content_with())
    hero = game.spawn("hero", level=2)
    game = Game.restore(content_with(attributes={"maxhp": {"default": 200}}), game.save())
    assert game.creatures[hero.id].stat("maxhp") == 204


def test_what_was_in_each_hand_follows_its_new_name():
    game = Game(content_with())
    hero = game.spawn("hero")
    game = Game.restore(content_with(manifest={"hands": ["main", "off"]}), game.save())
    equipped = game.creatures[hero.id]["equipped"]
    assert (equipped["main"]["id"], equipped["off"], "rightHand" in equipped) == ("sword", None, False)
    assert game.changes[0] == "hero-1: Its hand rightHand is now called main."


def test_an_attribute_that_a_level_changed_can_be_removed():
    game = Game(content_with())
    hero = game.spawn("hero", level=5)
    game = Game.restore(content_with(attributes={"str": None}), game.save())
    assert game.changes == ["attributes/str is gone, and what was gained in it no longer counts."]
    assert game.creatures[hero.id].level_down()
