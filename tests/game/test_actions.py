"""Attacks, damage, costs, refusals, loot and trade."""

from collections import Counter

import pytest

from game_content import content_with, modifier, usable, weapon
from lootsmith.runtime import Game, items, messages

D20 = {"roll": "1d20 + STR", "against": "20 + target.AC"}


def test_the_order_of_damage(duel):
    """5 doubled is 10, the formula makes that 15, the save 7.5, vulnerability 11.25, and only then does it round."""
    row = {"id": "slash", "dice": "5[fire]", "savingThrows": {"value": 0, "saveEffect": "halfdamage"}}
    _, hero, rat = duel(attack={"critical_chance": 100, "damage": "AMOUNT + STR/2"}, items={"sword": weapon(row)})
    rat.set("fireresist", -50)
    result = hero.attack(rat)
    assert (result.amount, result.critical, result.outcomes[0].saved, rat.stat("hp")) == (11, True, True, 89)


@pytest.mark.parametrize(
    ("row", "damage"),
    [
        ({"id": "burn", "value": 10}, 5),
        ({"id": "burn", "value": 10, "canBeResisted": False}, 10),
        ({"id": "slash", "dice": "10[fire] + 10"}, 15),
        ({"id": "blast", "dice": "10[fire] + 10"}, 10),
        ({"id": "blast", "dice": "10[fire] + 10[cold] + 10"}, 25),
        ({"id": "burn", "dice": "10[cold] + 10"}, 15),
        ({"id": "burn", "value": -4}, 0),
        ({"id": "flaming", "value": 10}, 13),
        ({"id": "thirds", "value": 29}, 29),
    ],
)
def test_damage_types_meet_their_resistances(duel, row, damage):
    flaming, thirds = ({"type": "damage", "damage": text} for text in ("AMOUNT + 6[fire]", "AMOUNT/100*100"))
    _, hero, _ = duel(effects={"flaming": flaming, "thirds": thirds})
    hero.set("fireresist", 50)
    assert hero.apply([row]).amount == damage == 100 - hero.stat("hp")


def test_only_a_weapons_instant_damage_takes_the_attacks_formula(duel):
    rows = [{"id": "slash", "value": 1}, {"id": "burn", "value": 2}, {"id": "poison", "value": 3, "duration": 1}]
    game, hero, rat = duel(attack={"damage": "AMOUNT + 10"}, items={"sword": weapon(*rows), "dart": usable(rows[0])})
    hero.give("dart")
    assert (hero.attack(rat).amount, hero.use("dart", rat).amount) == (13, 1)
    game.advance(1)
    assert rat.stat("hp") == 83


@pytest.mark.parametrize(
    ("attack", "row", "hits", "criticals"),
    [
        (D20, {}, 11 / 20, 0),
        (D20, {"toHit": {"str": 4}}, 15 / 20, 0),
        (D20 | {"against": 99, "critical_on": 19}, {}, 2 / 20, 2 / 20),
        (D20 | {"critical_chance": "STR*5"}, {}, 11 / 20, 11 / 40),
        (D20, {"id": "touch"}, 1, 0),
        ({"roll": "max(1d20, 1d20)", "against": 99, "critical_on": 20}, {}, 39 / 400, 39 / 400),
    ],
)
def test_the_odds_of_hitting(duel, attack, row, hits, criticals):
    sword = weapon({"id": "slash", "value": 0} | row)
    _, hero, rat = duel(attack=attack, items={"sword": sword}, effects={"touch": {"type": "damage", "against": 11}})
    results = [hero.attack(rat) for _ in range(2000)]
    assert all(results)
    assert sum(each.hit for each in results) / 2000 == pytest.approx(hits, abs=0.04)
    assert sum(each.critical for each in results) / 2000 == pytest.approx(criticals, abs=0.04)


def test_a_miss_spends_its_ammunition_and_does_nothing_else(duel):
    _, hero, rat = duel(attack={"roll": 1, "against": 2})
    hero.give("bow")
    hero.give("arrow")
    hero.equip("bow")
    miss = hero.attack(rat)
    assert (bool(miss), miss.hit, miss.amount, hero.count("arrow"), rat.stat("hp")) == (True, False, 0, 0, 100)
    assert hero.attack(rat).refused == "ammunition"


def test_the_hands_are_the_projects():
    content = content_with(manifest={"hands": ["mainHand", "offHand"]}, items={"buckler": {"type": "shield"}})
    hero = Game(content).spawn("hero")
    for item in ("buckler", "bow"):
        hero.give(item)
        assert hero.equip(item)
    assert [slot for slot, item in hero["equipped"].items() if item] == ["mainHand"]
    assert hero.equip("buckler") and hero["equipped"]["mainHand"] is None


def test_without_a_weapon_an_attack_is_unarmed_or_refused(duel):
    for attack, amount in (({"unarmed": 2, "damage": "AMOUNT + 1"}, 3), ({}, None)):
        _, hero, rat = duel(attack=attack)
        hero.unequip("sword")
        assert hero.attack(rat).amount == amount


def test_an_attack_skill_keeps_its_steps_and_then_meets_resistance(duel):
    cleave = {"type": "attack", "affectedProperty": "attributes/hp", "hitDamage": "10[fire]"}
    cleave |= {
        "attackProperties": ["attributes/str"],
        "defenseProperties": ["attributes/agi"],
        "criticalChance": "10*STR",
    }
    _, hero, rat = duel(attack={"damage": 0}, skills={"cleave": cleave | {"criticalMultiplier": "3/2"}})
    hero.learn("skills", "cleave")
    rat.set("fireresist", 25)
    assert (hero.use_skill("cleave", rat).amount, rat.stat("hp")) == (22, 78)


def test_a_projectile_hits_at_once_unless_the_game_has_physics(duel):
    shot = {"type": "physicalEffect", "magnitude": 1, "objectWidth": 1, "objectHeight": 1}
    _, hero, rat = duel(skills={"haste": shot | {"effects": [{"id": "blast", "value": 5}]}})
    assert hero.use_skill("haste", rat).amount == 5
    flying = []
    hero["execute_physical_skill"] = lambda target, skill: flying.append(skill)
    assert hero.use_skill("haste", rat).pending and rat.stat("hp") == 95
    flying[0].execute_on_hit(rat)
    assert rat.stat("hp") == 90


def test_an_action_keeps_its_user_busy_for_its_seconds_or_its_cast_time(duel):
    game, hero, rat = duel(game={"seconds": "5/AGI"})
    assert hero.attack(rat) and hero.busy_for == 1
    game.advance(1)
    assert hero.use_skill("smite", rat).pending and (hero.busy_for, hero.stat("mana")) == (1.5, 6)
    game.advance(1.5)
    assert rat.stat("hp") < 90 and hero.attack(rat)


def test_targets_are_enemies_if_any_effect_is_for_enemies(duel):
    drain = [
        {"id": "blast", "value": 5, "group": "enemies", "target": "all"},
        {"id": "mend", "value": 5, "group": "allies"},
    ]
    game, hero, rat = duel(spells={"lullaby": {"effects": drain}})
    other = game.spawn("hero")
    hero.set("hp", 50)
    hero.cast("lullaby", [rat, other])
    assert [each.stat("hp") for each in (hero, rat, other)] == [55, 95, 95]
    hero.cast("lullaby", rat, allies=[other])
    assert [each.stat("hp") for each in (hero, rat, other)] == [55, 90, 100]


def far(hero, rat):
    hero["x"], hero["y"], rat["x"], rat["y"] = 0, 0, 40, 0
    hero.give("arrow")
    hero.equip("bow")


REFUSALS = [
    ("busy", lambda hero, rat: hero.attack(rat), lambda hero, rat: hero.cast("lullaby", rat)),
    ("casting", lambda hero, rat: hero.use_skill("smite", rat), lambda hero, rat: hero.attack(rat)),
    ("blocked", lambda hero, rat: hero.apply([{"id": "stun"}]), lambda hero, rat: hero.use("potion")),
    ("cost", lambda hero, rat: hero.set("mana", 3), lambda hero, rat: hero.use_skill("smite", rat)),
    ("cost", lambda hero, rat: hero.set("mana", 0), lambda hero, rat: hero.cast("gamble", rat)),
    ("cost", None, lambda hero, rat: hero.buy("stall", "arrow", 21)),
    ("cooldown", lambda hero, rat: (hero.use("potion"), hero.game.advance(2)), lambda hero, rat: hero.use("potion")),
    ("range", far, lambda hero, rat: hero.attack(rat)),
    ("no_target", None, lambda hero, rat: hero.cast("lullaby")),
    ("no_target", lambda hero, rat: hero.game.remove(rat), lambda hero, rat: hero.attack(rat)),
    ("no_target", None, lambda hero, rat: hero.attack(None)),
    ("unsuitable", None, lambda hero, rat: hero.apply([modifier("hp", "inc", 5)], source="aura")),
    ("target_down", lambda hero, rat: rat.set("hp", 0), lambda hero, rat: hero.use("potion", rat)),
    ("down", lambda hero, rat: hero.set("hp", 0), lambda hero, rat: hero.equip("bow")),
    ("impossible", None, lambda hero, rat: hero.cast("gamble", rat)),
    ("impossible", None, lambda hero, rat: hero.apply([modifier("str", "div", "1d2*AC")], source="curse")),
    ("missing", None, lambda hero, rat: hero.use("bomb", rat)),
    ("missing", None, lambda hero, rat: hero.cast("nosuchspell", rat)),
    ("missing", None, lambda hero, rat: hero.buy("stall", "potion", 4)),
    ("missing", None, lambda hero, rat: hero.unequip("bow")),
    ("unsuitable", None, lambda hero, rat: hero.equip("potion")),
    ("unsuitable", None, lambda hero, rat: hero.use("bow")),
    ("unsuitable", None, lambda hero, rat: hero.craft("bow")),
    ("requirements", None, lambda hero, rat: hero.learn("feats", "giant")),
    ("wrong_time", lambda hero, rat: setattr(hero.game, "in_combat", True), lambda hero, rat: hero.use("tent")),
]


@pytest.mark.parametrize(("code", "prepare", "action"), REFUSALS)
def test_a_refusal_changes_nothing(duel, code, prepare, action):
    gamble = {
        "cost": {"mana": "1d4"},
        "effects": [{"id": "burn", "dice": "1d6"}, {"id": "blast", "dice": "1d6/target.AC"}],
    }
    game, hero, rat = duel(
        game={"seconds": "1d2/2"},
        spells={"gamble": gamble},
        feats={"giant": {"requirements": {"level": {"min": 9}}}},
        items={"tent": usable(useWhen="non-combat")},
    )
    hero.learn("spells", "gamble")
    for item in ("potion", "potion", "bow", "tent"):
        hero.give(item)
    if prepare:
        prepare(hero, rat)
    before, result = game.save(), action(hero, rat)
    assert (bool(result), result.refused, game.save()) == (False, code, before)
    assert result.reason.endswith((".", ")"))


def test_loot_is_given_once_and_only_to_a_receiver(duel):
    game, hero, rat = duel()
    assert game.loot(rat) and (hero.count("arrow"), hero.level) == (0, 1)
    (drop,) = game.loot(rat, hero)
    game.remove(rat)
    assert game.loot(rat, hero) == []
    assert (hero.count("arrow"), hero.experience, hero.level) == (drop["quantity"], 120, 2)


def test_an_encounter_spawns_its_monsters_and_has_loot_of_its_own(duel):
    game, hero, _ = duel()
    assert Counter(len(game.spawn_encounter("nest")) for _ in range(40)).keys() == {2, 3}
    assert [drop["id"] for drop in game.loot_encounter("nest", hero)] == ["helm"] and hero.count("helm") == 1


def test_crafting_and_trade(duel):
    recipe = {"crafting": {"itemsRequired": [{"id": "arrow", "quantity": 2, "usedUp": True}]}, "cost": 6}
    game, hero, _ = duel(items={"kite": recipe})
    assert (hero.buy("stall", "arrow", 2).amount, hero.craft("kite").amount, hero.sell("stall", "kite").amount) == (
        2,
        1,
        3,
    )
    assert hero.buy("stall", "potion") and (hero["money"], game.shop("stall").stock["potion"]) == (19, 2)


def test_an_item_with_changes_of_its_own_is_told_from_the_plain_one(duel):
    _, hero, _ = duel()
    fine = {"id": "helm", "attributes": {"ac": 4}}
    hero.give("helm")
    hero.give(fine)
    assert hero.equip(fine) and (hero.stat("ac"), hero.stat("maxhp")) == (4, 120)
    assert hero.unequip(fine) and hero.equip("helm") and hero.stat("ac") == 1


def test_events_come_in_the_order_of_their_causes(duel):
    game, hero, rat = duel()
    heard = []
    for event in ("attack", "damage", "down", "spawned", "level_up"):
        game.on(event, lambda *_, event=event: heard.append(event))
    rat.set("hp", 1)
    hero.attack(rat)
    game.spawn("hero", level=3)
    assert heard == ["damage", "down", "attack", "spawned"]


def test_a_sender_works_on_a_creature(duel):
    game, hero, rat = duel()
    sent = []

    class Client:
        send = broadcast = staticmethod(lambda message: sent.append((message["owner"], message["act"])))

    messages.Sender(hero, Client())
    hero.attack(rat)
    rat.attack(hero)
    hero.use_skill("smite", rat)
    game.loot(rat, hero)
    assert sent == [(hero.id, f"rski.{act}") for act in ("Ad", "Bc", "Lu", "Ea")]


def test_the_lower_level_plays_through_a_game(duel):
    game, hero, rat = duel()
    (outcome,) = items.attack(hero["equipped"]["rightHand"], hero, rat)
    game.apply(outcome)
    assert rat.stat("hp") == 90


def test_two_games_share_nothing(duel):
    def fight(game, hero, rat, other):
        for _ in range(20):
            other[2].attack(other[1])
            other[0].advance(0.3)
            rat.attack(hero)
            game.advance(1)
        return game.save()

    assert fight(*duel(), duel(seed=2)) == fight(*duel(), duel(seed=3))


@pytest.mark.parametrize(
    "skill",
    [
        {"effects": [{"id": "burn", "dice": "10/AC"}]},
        {"effects": [{"id": "burn", "dice": "10/STR"}], "cost": {"str": 10}},
        {"effects": [{"id": "slow", "duration": 1}]},
        {"type": "effect", "duration": "10/AC"},
        {"type": "effect", "criticalChance": "10/AC"},
    ],
)
def test_a_skill_with_no_answer_is_refused_before_it_costs_anything(duel, skill):
    slow = {"modifiers": [modifier("agi", "div", "AC")]}
    game, hero, rat = duel(skills={"haste": {"cost": {"mana": 5}, "skillDelay": 3000} | skill}, effects={"slow": slow})
    assert hero.use_skill("haste", rat).refused == "impossible"
    assert (hero.stat("mana"), hero.stat("str"), hero.cooldown("haste"), game.events.timer_count) == (10, 10, 0, 0)


def test_a_skills_critical_reaches_its_effects(duel):
    bash = {
        "criticalChance": 100,
        "criticalMultiplier": 3,
        "criticalFixedValue": 1,
        "effects": [{"id": "slash", "value": 10}],
    }
    _, hero, rat = duel(skills={"haste": bash})
    result = hero.use_skill("haste", rat)
    assert (result.amount, result.critical) == (31, True)


def test_a_refusal_inside_a_listener_leaves_the_dice_of_the_outer_action_thrown(duel):
    game, hero, rat = duel(skills={"haste": {"skillDelay": 1000, "effects": [{"id": "slash", "dice": "1d10"}]}})
    game.on("damage", lambda *_: hero.use_skill("haste", rat))
    amounts = set()
    for _ in range(6):
        amounts.add(hero.use_skill("haste", rat).amount)
        game.advance(1)
    assert len(amounts) > 2


@pytest.mark.parametrize("row", [{"item": "arrow", "quantity": "10/(STR-10)"}, {"treasure": "scraps", "quantity": 2}])
def test_loot_that_has_no_answer_or_no_end_still_gives_the_rest(row):
    game = Game(content_with(treasures={"scraps": {"always": [{"item": "helm"}, row]}}))
    assert [drop["id"] for drop in game.loot(game.spawn("rat"), game.spawn("hero"))] == ["helm"]
